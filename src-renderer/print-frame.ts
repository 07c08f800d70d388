let frame: HTMLIFrameElement | undefined;

/** Opens the browser's print dialog on another of our pages. The frame stays until the next, as the dialog reads it. */
export async function printInFrame(address: string, fileName: string): Promise<void> {
  frame?.remove();
  const own = (frame = Object.assign(document.createElement('iframe'), { src: address, title: fileName, inert: true }));
  // Out of sight, but laid out, or its charts would have no size.
  Object.assign(own.style, { position: 'fixed', top: '0', right: '100%', width: '50rem', colorScheme: 'light' });
  await new Promise((loaded) => {
    own.onload = loaded;
    document.body.append(own);
  });
  await own.contentDocument!.fonts.ready;
  // Browsers name the PDF after the top page.
  const { title } = document;
  document.title = fileName.replace(/\.pdf$/, '');
  own.contentWindow!.print();
  document.title = title;
}
