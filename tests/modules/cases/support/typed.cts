const sides: number = 4;
exports.sides = sides;
