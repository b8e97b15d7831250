package lib.tuned.carriers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import jdk.internal.access.SharedSecrets;

/**
 * Loads a class of the JDK with one name changed in its constant pool (JVMS 4.4), so that it uses a
 * class of ours in place of another. Ours is then initialized at the moment that it is needed.
 */
final class Diversion {
  private static final byte TEXT = 1;
  private static final byte LONG = 5;
  private static final byte DOUBLE = 6;
  private static final byte FIELD = 9;
  private static final byte METHOD = 10;

  /** The bytes that follow each tag. A text has its characters besides. */
  private static final int[] SIZES = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private final byte[] code;
  private final ByteBuffer bytes;

  /** Where each constant's tag is. */
  private final int[] starts;

  private Diversion(byte[] code) {
    this.code = code;
    bytes = ByteBuffer.wrap(code);
    starts = new int[bytes.getChar(8)];
    int at = 10;
    for (int index = 1; index < starts.length; index++) {
      starts[index] = at;
      byte tag = code[at];
      at += 1 + SIZES[tag] + (tag == TEXT ? bytes.getChar(at + 1) : 0);
      index += tag == LONG || tag == DOUBLE ? 1 : 0;
    }
  }

  /**
   * Returns false, and changes nothing, if the caller is loaded already or does not use just these
   * members of the callee. An earlier agent, an AOT cache or an update of the JDK can cause that.
   */
  static boolean divert(
      Module module, String caller, String callee, Class<?> ours, Set<String> members) {
    try (InputStream file = module.getResourceAsStream(caller.concat(".class"))) {
      if (file == null) {
        return false;
      }
      Diversion diversion = new Diversion(file.readAllBytes());
      if (!diversion.membersUsedOf(callee).equals(members)) {
        return false;
      }
      byte[] diverted = diversion.renamed(callee, ours.getName().replace('.', '/'));
      SharedSecrets.getJavaLangAccess().addReadsAllUnnamed(module);
      SharedSecrets.getJavaLangAccess().defineClass(null, caller, diverted, null, null);
      return true;
    } catch (IOException | LinkageError e) {
      return false;
    }
  }

  private Set<String> membersUsedOf(String owner) {
    Set<String> names = new HashSet<>();
    for (int start : starts) {
      boolean isMember = start > 0 && (code[start] == FIELD || code[start] == METHOD);
      if (isMember && nameVia(start + 1).equals(owner)) {
        names.add(nameVia(start + 3));
      }
    }
    return names;
  }

  /** The index at this place is of a class, or of a name with a type. Both begin with a name. */
  private String nameVia(int place) {
    int text = starts[bytes.getChar(starts[bytes.getChar(place)] + 1)];
    return new String(code, text + 3, bytes.getChar(text + 1), StandardCharsets.ISO_8859_1);
  }

  private byte[] renamed(String from, String to) {
    return new String(code, StandardCharsets.ISO_8859_1)
        .replace(constant(from), constant(to))
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static String constant(String shortText) {
    return new String(new char[] {TEXT, 0, (char) shortText.length()}).concat(shortText);
  }
}
