package lib.runner.launch;

import lib.results.Run;

/**
 * A run, with what only its user may see.
 *
 * @param said why it failed, in the program's own words, or an exception that it printed, or empty
 */
public record Played(Run run, String said) {}
