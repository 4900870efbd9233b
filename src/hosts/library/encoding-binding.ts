// The native half of Node's TextEncoder and TextDecoder.
import { native } from '../native.ts';
import { lacking, library, provide } from './loader.ts';
import { bytesOf, utf8 } from './text.ts';

const Converter = { flush: 1, fatal: 2, ignoreBom: 4 } as const;

interface Decoder {
  converter: ArrayBuffer;
  stripsBom: boolean;
  started: boolean;
}

function checkedBytes(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input) || library('internal/util/types').isAnyArrayBuffer(input)) {
    return bytesOf(input as ArrayBuffer);
  }
  const message =
    'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
  throw Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });
}

function invalid(encoding: string): never {
  throw Object.assign(new TypeError(`The encoded data was not valid for encoding ${encoding}`), {
    code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
  });
}

const withoutBom = (text: string): string => (text[0] === '\ufeff' ? text.slice(1) : text);

provide('binding:encoding_binding', () => {
  const encodeIntoResults = [0, 0];
  return {
    encodeIntoResults,
    encodeInto(text: string, bytes: Uint8Array): void {
      const written = utf8.write(bytes, 0, bytes.length, text);
      encodeIntoResults[0] = utf8.read(bytes, 0, written).length;
      encodeIntoResults[1] = written;
    },
    encodeUtf8String(text: string): Uint8Array {
      const bytes = new Uint8Array(native.utf8Length(text));
      utf8.write(bytes, 0, bytes.length, text);
      return bytes;
    },
    decodeUTF8(input: unknown, ignoreBom: boolean, fatal: boolean): string {
      const bytes = checkedBytes(input);
      if (fatal && !native.isUtf8(bytes)) invalid('utf-8');
      const text = utf8.read(bytes, 0, bytes.length);
      return ignoreBom ? text : withoutBom(text);
    },
    toASCII: (domain: string): string => library('whatwg-url').toASCII(domain) ?? '',
  };
});

provide('binding:icu', () => ({
  getStringWidth: native.stringWidth,
  transcode: lacking('buffer.transcode'),
  getConverter(encoding: string, options: number): Decoder | undefined {
    const converter = native.openConverter(encoding, (options & Converter.fatal) !== 0);
    const stripsBom = encoding.startsWith('utf-') && (options & Converter.ignoreBom) === 0;
    return converter && { converter, stripsBom, started: false };
  },
  decode(decoder: Decoder, input: unknown, options: number, encoding: string): string {
    const flush = (options & Converter.flush) !== 0;
    const text = native.convert(decoder.converter, checkedBytes(input), flush);
    const atStart = !decoder.started;
    decoder.started = !flush && text !== undefined && (decoder.started || text !== '');
    if (text === undefined) invalid(encoding);
    return decoder.stripsBom && atStart ? withoutBom(text) : text;
  },
}));
