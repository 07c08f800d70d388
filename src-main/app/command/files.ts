import { basename } from 'node:path';
import { allOf } from '$shared/format';
import { isTemporary, privateFolder } from '../../io/files';

/** Names files as a command has to, and keeps what the user must be told about them. */
export class Files {
  private readonly uploaded: string[] = [];
  private readonly temporary: string[] = [];

  spelled(path: string): string {
    const name = basename(path);
    if (!isTemporary(path)) return path;
    if (path.startsWith(privateFolder())) {
      this.temporary.push(name);
      return path;
    }
    this.uploaded.push(name);
    return name.startsWith('-') ? `./${name}` : name;
  }

  notes(): string[] {
    const list = (names: string[]): string => allOf([...new Set(names)]);
    return [
      this.uploaded.length > 0 &&
        `A browser does not tell where a file is. Run this in the folder that holds ${list(this.uploaded)}.`,
      this.temporary.length > 0 && `It reads a copy of ${list(this.temporary)} that lasts only while Coppice is open.`,
    ].filter((note) => note !== false);
  }
}
