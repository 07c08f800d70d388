import { InputError, toFailure } from './errors';
import { sumOf } from './numbers';
import { departures, type LearnerSpec, type SettingValues } from './settings';

// A combination's members are held as the text that the command line takes: `forest,boosting(learningRate=0.05)`.

export interface ListedMember {
  kind: string;
  /** Those that differ from the initial ones. */
  settings: SettingValues;
}

export type Specs = Record<string, LearnerSpec>;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const MEMBER = String.raw`\s*([\w-]+)\s*(?:\(((?:${QUOTED}|[^"()])*)\)\s*)?(?:,(?!\s*$)|$)`;
const ASSIGNMENT = String.raw`\s*([\w.-]+)\s*=(?:\s*(${QUOTED})\s*|([^",]*))(?:,|$)`;

/** Null unless the whole text is a run of matches. */
function matchesOf(source: string, text: string): RegExpExecArray[] | null {
  const matches = [...text.matchAll(new RegExp(source, 'gy'))];
  return matches.reduce((length, [match]) => length + match.length, 0) === text.length ? matches : null;
}

function parseMember(name: string, assignments: string, specs: Specs): ListedMember {
  const kind = name.toLowerCase();
  if (!Object.hasOwn(specs, kind))
    throw new InputError(`"${name}" cannot be a member. The choices are ${Object.keys(specs).join(', ')}.`);
  try {
    const given = matchesOf(ASSIGNMENT, assignments.trim());
    if (!given) throw new InputError(`write KEY=VALUE,... and quote a value that has a comma; not "${assignments}".`);
    const entries = given.map(([, key, quoted, plain]) => [key, quoted ? JSON.parse(quoted) : plain]);
    return { kind, settings: departures(specs[kind], Object.fromEntries(entries)) };
  } catch (refusal) {
    throw new InputError(`The member ${kind}: ${toFailure(refusal).message}`);
  }
}

/** Null unless the text has the shape of a list of members. A kind or setting that is wrong is refused. */
export function parseMembers(text: string, specs: Specs): ListedMember[] | null {
  const members = matchesOf(MEMBER, text)?.map(([, kind, assignments = '']) => parseMember(kind, assignments, specs));
  if (!members?.length) return null;
  const repeated = members.map(writeMember).find((member, place, all) => all.indexOf(member) < place);
  if (repeated) throw new InputError(`The member ${repeated} is given twice.`);
  return members;
}

export function writeMember({ kind, settings }: ListedMember): string {
  const assignments = Object.entries(settings).map(
    ([key, value]) => `${key}=${/[,()"]/.test(String(value)) ? JSON.stringify(value) : value}`,
  );
  return assignments.length > 0 ? `${kind}(${assignments.join()})` : kind;
}

export const writeMembers = (members: ListedMember[]): string => members.map(writeMember).join();

/** A member's departures as its form names them: "Learning rate: 0.05; Steps: 200". */
export const departuresInWords = ({ kind, settings }: ListedMember, specs: Specs): string =>
  Object.entries(settings)
    .map(([key, value]) => {
      const setting = specs[kind].settings[key];
      const named = 'options' in setting && Object.hasOwn(setting.options, value);
      return `${setting.label}: ${named ? setting.options[value] : value}`;
    })
    .join('; ');

export function memberInWords(member: ListedMember, specs: Specs): string {
  const words = departuresInWords(member, specs);
  return specs[member.kind].label + (words && ` (${words})`);
}

/** Null unless the text is numbers from 0 up, not all 0, with commas between them. */
export function parseWeights(text: string): number[] | null {
  const weights = text.split(',').map((word) => (word.trim() ? Number(word) : NaN));
  const total = sumOf(weights);
  return total > 0 && total < Infinity && weights.every((weight) => weight >= 0) ? weights : null;
}
