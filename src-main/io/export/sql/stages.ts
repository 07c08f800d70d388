import { ROW } from './dialects/dialect';

interface Column {
  name: string;
  sql: string;
  note?: string;
  uses: Column[];
  stage: number;
}

/** One SELECT of a chain. It passes on the earlier columns that later ones need, and adds its own. */
export interface Stage {
  carried: string[];
  added: Pick<Column, 'name' | 'sql' | 'note'>[];
}

/** Quoted texts and names are matched only to be passed over. */
const NAMES = /'[^']*'|"[^"]*"|`[^`]*`|\bv(\d+)\b/g;

/** Users' text for a comment, without anything that could end it or mean something to a client. */
export const commentOf = (text: string): string => `-- ${text.replace(/[^\p{L}\p{N} .,:()=+%/-]/gu, '_')}`;

/** SQL has no variables, so whatever is used twice becomes a column of a SELECT that the next one reads. */
export class Stages {
  private readonly columns: Column[] = [];
  private readonly bySql = new Map<string, Column>();

  /** Returns the column's name. It comes later than all the columns named in `after`. */
  define(sql: string, { note, after = '' }: { note?: string; after?: string } = {}): string {
    if (/^v\d+$/.test(sql)) return sql;
    if (!this.bySql.has(sql)) {
      const uses = this.usedIn(sql);
      const stage = [...uses, ...this.usedIn(after)].reduce((last, used) => Math.max(last, used.stage + 1), 0);
      const column = { name: `v${this.columns.length + 1}`, sql, note, uses, stage };
      this.columns.push(column);
      this.bySql.set(sql, column);
    }
    return this.bySql.get(sql)!.name;
  }

  /** The stages that end in these columns. */
  leadingTo(names: string[]): Stage[] {
    const needed = new Set(this.usedIn(names.join()));
    const stages: Stage[] = [];
    for (let stage = Math.max(...[...needed].map((column) => column.stage)); stage >= 0; stage--) {
      const present = this.columns.filter((column) => needed.has(column));
      const added = present.filter((column) => column.stage === stage);
      if (added.length === 0) continue;
      stages.unshift({ carried: present.filter((column) => column.stage < stage).map(({ name }) => name), added });
      for (const column of added) {
        needed.delete(column);
        for (const used of column.uses) needed.add(used);
      }
    }
    return stages;
  }

  private usedIn(sql: string): Column[] {
    const used = new Set<Column>();
    for (const [, number] of sql.matchAll(NAMES)) if (number) used.add(this.columns[Number(number) - 1]);
    return [...used];
  }
}

const stageName = (place: number): string => `stage${place + 1}`;

export const lastOf = (stages: Stage[]): string => stageName(stages.length - 1);

interface Chain {
  /** Keeps the engine from pasting a stage's expressions into the next, and so working them out at each use. */
  fence?: string;
  /** Where the stages read the table themselves, and carry its `row` along. Otherwise they lie within a query over it. */
  source?: { table: string; row: string };
}

export function commonTables(stages: Stage[], { fence, source }: Chain): string {
  const tables = stages.map(({ carried, added }, place) => {
    const passed = [...(source ? [place === 0 ? `${source.row} AS ${ROW}` : ROW] : []), ...carried];
    const columns = added.map(({ name, sql, note }) => `${note ? `${commentOf(note)}\n  ` : ''}${sql} AS ${name}`);
    const from = place > 0 ? stageName(place - 1) : source && `${source.table} AS ${ROW}`;
    const end = [from && `FROM ${from}`, fence].filter(Boolean).join(' ');
    return `${stageName(place)} AS (SELECT\n  ${[passed.join(', '), ...columns].filter(Boolean).join(',\n  ')}\n${end})`;
  });
  return `WITH ${tables.join(',\n')}`;
}
