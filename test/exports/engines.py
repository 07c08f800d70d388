"""Serves DuckDB or Spark: each line of input is a table and a query, and is answered by a line on file 3."""
import json
import os
import sys
from datetime import datetime

# Not UTC, so that a query that depends on the session's zone is found out.
ZONE = "Asia/Kolkata"


def duckdb_engine():
    import duckdb

    types = {"number": "DOUBLE", "integer": "INTEGER", "text": "VARCHAR", "date": "TIMESTAMP"}
    quoted = lambda name: '"' + name.replace('"', '""') + '"'

    def run(name, columns, rows, sql):
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            database.execute(f"SET TimeZone = '{ZONE}'")
            cells = (f"unnest(?::{types[own['type']]}[]) AS {quoted(own['name'])}" for own in columns)
            database.execute(f"CREATE TABLE {quoted(name)} AS SELECT {', '.join(cells)}", list(map(list, zip(*rows))))
            result = database.execute(sql)
            return [column[0] for column in result.description], result.fetchall()

    return run


def spark_engine():
    from pyspark.sql import SparkSession, types

    spark = (
        SparkSession.builder.master("local[1]")
        .config("spark.ui.enabled", False)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.session.timeZone", ZONE)
        # Generated code that is too large is a failure here, and not just a logged error and a slow query.
        .config("spark.sql.codegen.fallback", False)
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("OFF")
    kinds = {
        "number": types.DoubleType(),
        "integer": types.IntegerType(),
        "text": types.StringType(),
        "date": types.TimestampNTZType(),
    }

    def run(name, columns, rows, sql):
        schema = types.StructType([types.StructField(own["name"], kinds[own["type"]]) for own in columns])
        spark.createDataFrame(rows, schema).createOrReplaceTempView(f"`{name}`")
        result = spark.sql(sql)
        return result.columns, result.collect()

    return run


READERS = {"number": float, "integer": int, "text": str, "date": datetime.fromisoformat}
run = {"duckdb": duckdb_engine, "spark": spark_engine}[sys.argv[1]]()
with os.fdopen(3, "w") as replies:
    for line in sys.stdin:
        table, sql = json.loads(line)
        readers = [READERS[column["type"]] for column in table["columns"]]
        rows = [[None if cell is None else read(cell) for read, cell in zip(readers, row)] for row in table["rows"]]
        try:
            reply = dict(zip(["names", "rows"], run(table["name"], table["columns"], rows, sql)))
        except Exception as error:
            reply = {"error": str(error)[:1000]}
        print(json.dumps(reply, default=str), file=replies, flush=True)
