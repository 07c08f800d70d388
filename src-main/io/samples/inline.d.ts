declare module '*.gz?inline' {
  const dataUrl: string;
  export default dataUrl;
}
