package lib.harness;

import java.util.Arrays;

/** What carries a word through a channel of objects. Opening it reads and adds up all its words. */
enum Payload {
  LONG,
  OBJECT,
  KIBIBYTE;

  private static final int WORDS_IN_KIBIBYTE = 1024 / Long.BYTES;

  private record Parcel(long a, long b, long c, long d) {}

  static Payload of(Job job) {
    return switch (job.choice("payload", "long", "object", "1k")) {
      case "object" -> OBJECT;
      case "1k" -> KIBIBYTE;
      default -> LONG;
    };
  }

  Object wrap(long word) {
    if (this == KIBIBYTE) {
      long[] buffer = new long[WORDS_IN_KIBIBYTE];
      Arrays.fill(buffer, word);
      return buffer;
    }
    return this == OBJECT ? new Parcel(word, word, word, word) : Long.valueOf(word);
  }

  static long open(Object message) {
    if (message instanceof long[] buffer) {
      long sum = 0;
      for (long word : buffer) {
        sum += word;
      }
      return sum;
    }
    return message instanceof Parcel(long a, long b, long c, long d)
        ? a + b + c + d
        : (Long) message;
  }
}
