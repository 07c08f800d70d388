/** The functions of a formula, in the order in which the window lists them. */
export const FORMULA_FUNCTIONS = {
  if: {
    usage: 'if(condition, then, otherwise)',
    help: 'One of two values. Further conditions and values may come before the last.',
  },
  isMissing: { usage: 'isMissing(value)', help: 'True where there is no value.' },
  ifMissing: { usage: 'ifMissing(value, otherwise)', help: 'The value, or the other where it is missing.' },
  round: { usage: 'round(number, decimals)', help: 'Rounds, halves away from zero. The decimals may be left out.' },
  floor: { usage: 'floor(number)', help: 'Rounds down.' },
  ceiling: { usage: 'ceiling(number)', help: 'Rounds up.' },
  abs: { usage: 'abs(number)', help: 'The number without its sign.' },
  min: { usage: 'min(number, number, …)', help: 'The least of these, in each row.' },
  max: { usage: 'max(number, number, …)', help: 'The greatest of these, in each row.' },
  mod: { usage: 'mod(number, divisor)', help: 'The remainder of a division.' },
  sqrt: { usage: 'sqrt(number)', help: 'The square root.' },
  log: { usage: 'log(number)', help: 'The natural logarithm, unlike a spreadsheet’s LOG.' },
  ln: { usage: 'ln(number)', help: 'The same as log.' },
  log10: { usage: 'log10(number)', help: 'The logarithm to base 10.' },
  exp: { usage: 'exp(number)', help: 'e to the power of the number.' },
  year: { usage: 'year(date)', help: 'Such as 2024.' },
  quarter: { usage: 'quarter(date)', help: 'From 1 to 4.' },
  month: { usage: 'month(date)', help: 'From 1 to 12.' },
  day: { usage: 'day(date)', help: 'The day of the month.' },
  weekday: { usage: 'weekday(date)', help: 'From 1 for Monday to 7 for Sunday.' },
  hour: { usage: 'hour(date)', help: 'From 0 to 23.' },
  contains: { usage: 'contains(text, "part")', help: 'True where the text has that part, in any letter case.' },
  left: { usage: 'left(text, count)', help: 'The first characters, as a category.' },
  right: { usage: 'right(text, count)', help: 'The last characters, as a category.' },
  lower: { usage: 'lower(text)', help: 'The text in small letters.' },
  length: { usage: 'length(text)', help: 'The number of characters.' },
};

export type FunctionName = keyof typeof FORMULA_FUNCTIONS;
