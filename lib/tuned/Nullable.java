package lib.tuned;

/**
 * Marks what may be null, for NullAway. It is declared here so that the folder needs no library.
 */
public @interface Nullable {}
