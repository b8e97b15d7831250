package tests.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Runs a test only with {@code --release}: it needs tools that few have, or it runs a command end
 * to end for more than that command's main use.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag(Release.TAG)
@Slow
public @interface Release {
  String TAG = "release";
}
