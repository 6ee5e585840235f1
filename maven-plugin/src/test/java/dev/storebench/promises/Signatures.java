package dev.storebench.promises;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a program in another package can use of a package, as lines of text. */
final class Signatures {
  private Signatures() {}

  static List<String> of(String module, String name) throws IOException, ClassNotFoundException {
    List<String> lines = new ArrayList<>();
    Path sources = Path.of("..", module, "src/main/java", name.replace('.', '/'));
    try (Stream<Path> files = Files.list(sources)) {
      for (String file : files.map(path -> path.getFileName().toString()).toList()) {
        if (file.matches("\\w+\\.java")) {
          add(Class.forName(name + "." + file.replace(".java", "")), lines);
        }
      }
    }
    return lines;
  }

  private static void add(Class<?> type, List<String> lines) {
    if (!isOpen(type.getModifiers())) {
      return;
    }
    String start = "java " + type.getCanonicalName().replace("dev.storebench.", "") + ": ";
    lines.add(start + shorten(type.toGenericString()));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(Type::getTypeName)
        .filter(parent -> !parent.matches("java\\.lang\\.(Object|Record|Enum<.*)"))
        .forEach(parent -> lines.add(start + "is a " + shorten(parent)));
    Stream.<Member[]>of(
            type.getDeclaredConstructors(), type.getDeclaredFields(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(member -> isOpen(member.getModifiers()) && !member.isSynthetic())
        .map(member -> shorten(text(member).replace(" " + type.getTypeName() + ".", " ")))
        .filter(text -> !text.matches(".* (equals\\(Object|hashCode\\(|toString\\(|values\\()\\)"))
        .forEach(text -> lines.add(start + text));
    Stream.of(type.getDeclaredClasses()).forEach(nested -> add(nested, lines));
  }

  private static String text(Member member) {
    if (member instanceof Field field) {
      return field.toGenericString();
    }
    return member instanceof Method method
        ? method.toGenericString()
        : ((Constructor<?>) member).toGenericString();
  }

  private static boolean isOpen(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  /** Leaves out packages, and the words that no caller can rely on. */
  private static String shorten(String text) {
    return text.replaceAll(
            "\\b([a-z]\\w*\\.)+(?=[A-Z])|\\b(public|synchronized|volatile|non-sealed|sealed) ", "")
        .replace('$', '.');
  }
}
