package lib.tuned;

/** A message and the channel that a {@link Select} may send it on. {@code sending} makes one. */
public final class Send {
  final Channel<?> channel;
  final long word;
  final @Nullable Object item;

  Send(Channel<?> channel, long word, @Nullable Object item) {
    this.channel = channel;
    this.word = word;
    this.item = item;
  }
}
