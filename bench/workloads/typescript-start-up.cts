// One line of output, from a file with types to strip.
const word: string = 'started';
console.log(word);
