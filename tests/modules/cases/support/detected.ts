export default <T,>(value: T): T[] => [value];
