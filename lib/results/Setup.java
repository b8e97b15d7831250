package lib.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was started with. The flags and libraries are the JVM's own account.
 *
 * @param variantOf the implementation that it is compared with
 * @param libraries the file names of the jars
 * @param benchmark present if it is a run of a JMH benchmark
 */
public record Setup(
    @Nullable String variantOf,
    @Nullable List<String> jvmFlags,
    @Nullable List<String> libraries,
    @Nullable Benchmark benchmark) {}
