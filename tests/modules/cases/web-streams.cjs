const { Readable, Writable } = require('node:stream');
const { json, text } = require('node:stream/consumers');

let microtasks = 0;
(function count() { if (microtasks++ < 30) queueMicrotask(count); })();
for (const blob of [new Blob(), new Blob(['a', '', 'bc']), new Blob(['abc', new Blob(['def'])]).slice(2, 4)])
  blob.text().then((value) => console.log([value], 'after', microtasks));

const marked = new Blob();
require('node:worker_threads').markAsUncloneable(marked);
for (const value of [marked, new ReadableStream(), new Headers(), new MessageChannel(), new Event('cloned')]) {
  try {
    console.log(structuredClone(value));
  } catch (error) {
    console.log(error.message);
  }
}

setImmediate(async () => {
  const file = structuredClone(new File(['é'], 'a.txt', { type: 'text/plain', lastModified: 5 }));
  console.log(file, await file.text(), await text(new Blob(['a', 'b']).stream()));
  const { resolveObjectURL } = require('node:buffer');
  const url = URL.createObjectURL(file);
  console.log(resolveObjectURL(url), URL.revokeObjectURL(url), resolveObjectURL(url));
  console.log(await json(Readable.toWeb(Readable.from([Buffer.from('[1]')]))));
  const letters = ReadableStream.from(['a', 'b']).pipeThrough(new TextEncoderStream()).pipeThrough(new TextDecoderStream());
  await letters.pipeTo(Writable.toWeb(new Writable({ write: (chunk, _, done) => done(console.log(chunk)) })));
  const bytes = new ReadableStream({ type: 'bytes', pull: (source) => source.enqueue(Uint8Array.of(1, 2, 3)) });
  console.log(await bytes.getReader({ mode: 'byob' }).read(new Uint8Array(2)));
  const input = Readable.fromWeb(new Blob(['one\r', '\ntwo\nthree']).stream());
  for await (const line of require('node:readline').createInterface({ input })) console.log(line);

  const { Worker } = require('node:worker_threads');
  new Worker('require("worker_threads").workerData.text().then(console.log)', { eval: true, workerData: file });
});
