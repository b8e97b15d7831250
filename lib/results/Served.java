package lib.results;

import org.jspecify.annotations.Nullable;

/** How the requests of a service run ended, and how busy its pools were. */
public record Served(
    @Nullable Long completed,
    @Nullable Long timedOut,
    @Nullable Long shed,
    @Nullable Double slotsBusyPct,
    @Nullable Double handlersBusyPct) {}
