// The exercises of a page that answer back.

export function startExercises() {}
