export interface Shape { name: string }
export const square = { name: 'square' } satisfies Shape;
