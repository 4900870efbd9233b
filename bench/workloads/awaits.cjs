// 10M awaits.
(async () => {
  let done = 0;
  while (done < 10_000_000) done += await 1;
  console.log(done);
})();
