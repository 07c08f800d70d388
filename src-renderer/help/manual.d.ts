declare module 'virtual:manual' {
  const manual: import('$shared/manual').Manual;
  export default manual;
}
