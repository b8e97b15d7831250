package lib.runner.build;

import java.util.List;
import java.util.Map;
import lib.runner.host.Fingerprint;

/**
 * A program that is ready to start.
 *
 * @param jvmOptions a script's own options
 * @param command for a script, what follows {@code java} and its options; else the whole command
 * @param versions of its compiler and libraries
 */
public record Built(
    List<String> jvmOptions,
    List<String> command,
    Map<String, String> versions,
    Fingerprint from) {}
