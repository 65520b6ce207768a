/** In an order guard's `before`, the end of a turn. */
export const FINISH = 'finish';
