// With no unhandledRejection listener, a reason without its own stack is wrapped in ERR_UNHANDLED_REJECTION.
const reasons = [new RangeError('real'), 'text', undefined, 42, { plain: true }, { stack: 'fake' }, Symbol('s')];
let index = 0;
process.on('uncaughtException', (error, origin) => {
  console.log(origin, error === reasons[index++], error.name, error.code, error.message?.split('. ').at(-1));
});
for (const reason of reasons) Promise.reject(reason);
