package tests.support;

import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** Starts the classes with one long test first. Started last, it would keep only one CPU busy. */
public final class LongestFirst implements ClassOrderer {
  private static final List<String> LONGEST =
      List.of("SmokeTest", "InstallTest", "VerifyCommandTest");

  @Override
  public void orderClasses(ClassOrdererContext context) {
    context.getClassDescriptors().sort(Comparator.comparingInt(LongestFirst::rank));
  }

  private static int rank(ClassDescriptor test) {
    int index = LONGEST.indexOf(test.getTestClass().getSimpleName());
    return index < 0 ? LONGEST.size() : index;
  }
}
