// Runs clang-tidy on every file that the build compiles, one on each core.
//
//     node tools/clang-tidy.mts BUILD_FOLDER [PART_OF_A_PATH]
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const [build, only = ''] = process.argv.slice(2);
const commands: { file: string; command: string }[] = JSON.parse(
  fs.readFileSync(path.join(build, 'compile_commands.json'), 'utf8'),
);

// The commands are GCC's. Clang does not know its link-time flags, and should see the assertions.
const folder = path.join(build, 'clang-tidy');
const adapted = commands.map((entry) => ({
  ...entry,
  command: entry.command.replace(/ (-flto\S*|-fno-fat-lto-objects|-DNDEBUG)/g, ''),
}));
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(path.join(folder, 'compile_commands.json'), JSON.stringify(adapted));

const toolchain = path.resolve('.env/build');
const [sysroot] = fs.globSync(`${toolchain}/*/sysroot`);
const flags = [
  `--gcc-toolchain=${toolchain}`,
  `--sysroot=${sysroot}`,
  `-isystem${toolchain}/include`,
  '-Wno-deprecated-declarations', // RapidCheck's headers trip it; GCC checks our own code
  // In its deep mode the analyzer doubles lint's time, mostly inside the standard library.
  ...['-Xclang', '-analyzer-config', '-Xclang', 'mode=shallow'],
  `--target=${path.basename(path.dirname(sysroot))}`,
];
const files = commands.map(({ file }) => file).filter((file) => file.includes(only));

async function lane(): Promise<void> {
  for (let file = files.pop(); file; file = files.pop()) {
    try {
      await promisify(execFile)(
        'clang-tidy',
        ['--quiet', '-p', folder, ...flags.map((flag) => `--extra-arg=${flag}`), file],
        { maxBuffer: 2 ** 26 },
      );
    } catch (error) {
      console.error((error as { stdout?: string }).stdout || error);
      process.exitCode = 1;
    }
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, lane));
