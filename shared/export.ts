export const EXPORT_FORMATS = { sql: 'SQL', onnx: 'ONNX', pmml: 'PMML' };
export const SQL_DIALECTS = { sqlite: 'SQLite', postgres: 'PostgreSQL', duckdb: 'DuckDB', spark: 'Spark' };

export type ExportFormat = keyof typeof EXPORT_FORMATS;
export type SqlDialect = keyof typeof SQL_DIALECTS;

/** The dialect and the table are for SQL alone. */
export interface ExportOptions {
  format: ExportFormat;
  dialect: SqlDialect;
  /** Dots part a schema from its table. */
  table: string;
}

export const DEFAULT_EXPORT: ExportOptions = { format: 'sql', dialect: 'sqlite', table: 'data' };

/** Longer texts are saved and not copied, since they would travel as a message. */
export const MOST_COPIED_BYTES = 4_000_000;

export interface Exported {
  bytes: number;
  /** The columns that it reads, and those that it gives. */
  inputs: { name: string; type: 'number' | 'date' | 'text' }[];
  outputs: string[];
  /** Of a format that is text: its start, or all of it if that was asked for. */
  text?: string;
}

/** What becomes of the export: its start is shown, all of it is handed back, or it is written to a file. */
export type ExportUse = 'preview' | 'copy' | { path: string };

export interface ExportRequests {
  /** Fails with the reason if the model cannot be exported. */
  exportModel(id: string, options: ExportOptions, use: ExportUse): Promise<Exported>;
}

export interface ExportCalls {
  exportModel(job: string, modelPath: string, options: ExportOptions, use: ExportUse): Promise<Exported>;
}
