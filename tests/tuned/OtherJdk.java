package tests.tuned;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** This JDK as an update could make it: its virtual threads call something else for execute. */
enum OtherJdk {
  /** As later releases do. */
  SUBMITS {
    @Override
    void call(CodeBuilder code) {
      code.invokestatic(name(ForkJoinTask.class), "adapt", type(ForkJoinTask.class, Runnable.class))
          .invokevirtual(POOL, "submit", type(ForkJoinTask.class, ForkJoinTask.class));
    }
  },
  /** A way in that our scheduler does not have. */
  SUBMITS_WITH_TIMEOUT {
    @Override
    void call(CodeBuilder code) {
      code.invokestatic(name(Executors.class), "callable", type(Callable.class, Runnable.class))
          .lconst_1()
          .getstatic(name(TimeUnit.class), "DAYS", name(TimeUnit.class))
          .aconst_null()
          .invokevirtual(
              POOL,
              "submitWithTimeout",
              type(ForkJoinTask.class, Callable.class, long.class, TimeUnit.class, Consumer.class));
    }
  };

  private static final ClassDesc POOL = name(ForkJoinPool.class);

  /** The stack holds the pool and a Runnable. It leaves one result. */
  abstract void call(CodeBuilder code);

  /** Writes the changed class, and returns the flag that puts it in force. */
  String flag(Path folder) throws IOException {
    ClassTransform change =
        ClassTransform.transformingMethodBodies(
            (code, step) -> {
              if (step instanceof InvokeInstruction invoke
                  && invoke.name().equalsString("execute")) {
                call(code.swap().checkcast(POOL).swap());
                code.pop();
              } else {
                code.with(step);
              }
            });
    Path file = folder.resolve(name()).resolve("java/lang/VirtualThread.class");
    Files.createDirectories(file.getParent());
    try (InputStream original = Thread.class.getResourceAsStream("VirtualThread.class")) {
      ClassFile format = ClassFile.of();
      Files.write(file, format.transformClass(format.parse(original.readAllBytes()), change));
    }
    return "--patch-module=java.base=" + name();
  }

  static ClassDesc name(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }

  static MethodTypeDesc type(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
  }
}
