package lib.jmh.driver;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/** Finds a benchmark's set-ups and tear-downs, which JMH's list leaves out. */
final class Fixtures {
  private Fixtures() {}

  static boolean anyForEachIteration(BenchmarkListEntry listed) {
    String owner = listed.getUserClassQName();
    String name = listed.getUsername().substring(owner.length() + 1);
    Class<?> benchmarks = classNamed(owner);
    Stream<Class<?>> states =
        methodsOf(benchmarks)
            .filter(method -> method.getName().equals(name) || isInGroup(method, name))
            .flatMap(method -> Stream.of(method.getParameterTypes()));
    Set<Class<?>> seen = new HashSet<>();
    return Stream.concat(Stream.of(benchmarks), states).anyMatch(state -> anyIn(state, seen));
  }

  /** A fixture's parameters are states too. */
  private static boolean anyIn(Class<?> state, Set<Class<?>> seen) {
    return seen.add(state)
        && methodsOf(state)
            .filter(method -> levelsOf(method).findAny().isPresent())
            .anyMatch(
                fixture ->
                    levelsOf(fixture).anyMatch(Level.Iteration::equals)
                        || Stream.of(fixture.getParameterTypes())
                            .anyMatch(one -> anyIn(one, seen)));
  }

  private static Stream<Level> levelsOf(Method method) {
    return Stream.concat(
        Stream.ofNullable(method.getAnnotation(Setup.class)).map(Setup::value),
        Stream.ofNullable(method.getAnnotation(TearDown.class)).map(TearDown::value));
  }

  private static boolean isInGroup(Method method, String name) {
    Group group = method.getAnnotation(Group.class);
    return group != null && group.value().equals(name);
  }

  private static Stream<Method> methodsOf(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(one -> Stream.of(one.getDeclaredMethods()));
  }

  /** The list writes a nested class with a dot. */
  private static Class<?> classNamed(String name) {
    try {
      return Class.forName(name, false, Fixtures.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      if (!name.contains(".")) {
        throw new IllegalStateException("JMH lists a benchmark whose class is missing", e);
      }
      return classNamed(name.replaceFirst("\\.(?=[^.]*$)", "\\$"));
    }
  }
}
