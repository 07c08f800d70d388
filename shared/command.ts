/** The command line that repeats an analysis, with the same figures. */
export interface Command {
  /** The arguments, unquoted, a list for each line. Empty where no command would do, and a note then says why. */
  lines: string[][];
  /** What the user has to know before running it. */
  notes: { tone: 'info' | 'warning'; message: string }[];
}

export interface CommandQuestions {
  /** For one model, or with null for all that have a current result. */
  command(modelId: string | null): Promise<Command>;
}
