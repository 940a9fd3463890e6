package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.classes.ClassFiles;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Names anonymous and local classes by where they are declared, since the compiler gives them other numbers when one is
 * added above. A name is the class's own, an at sign, and: the method around it, its supertype, its place among those
 * that share both, their number, and a checksum of its file.
 */
final class NumberedClasses {
    private static final Pattern NAME = Pattern.compile("((.+)\\$\\d+([^@$]*))@(.*),(\\d+)/(\\d+),(\\w+)");
    /** Kotlin numbers the classes of each function and property apart, and puts its name before the number. */
    private static final Pattern NUMBERED = Pattern.compile("(.+)\\$\\d+([^$]*)");

    private NumberedClasses() {}

    static boolean isNumbered(Class<?> type) {
        return (type.isAnonymousClass() || type.isLocalClass())
                && NUMBERED.matcher(type.getName()).matches();
    }

    static String nameOf(Class<?> type) {
        Matcher name = NUMBERED.matcher(type.getName());
        if (Platform.isJdk(type) || !isNumbered(type) || !name.matches()) {
            return SavedNames.of(type);
        }
        List<Class<?>> alike =
                alike(name.group(1), name.group(2), placeOf(type), it -> load(it, type.getClassLoader()));
        return !alike.contains(type)
                ? type.getName()
                : type.getName() + "@" + placeOf(type) + "," + alike.indexOf(type) + "/" + alike.size() + ","
                        + checksum(type);
    }

    /** The class that a name stands for now, or null. What has to be guessed goes in the notes. */
    static @Nullable Class<?> find(String saved, ClassFinder finder, Renames renames, Set<String> notes) {
        Matcher name = NAME.matcher(saved);
        if (!name.matches()) {
            return finder.find(saved);
        }
        String place = renames.key(name.group(4));
        List<Class<?>> alike = alike(renames.className(name.group(2)), name.group(3), place, finder::find);
        Class<?> same = finder.find(name.group(1));
        int count = Integer.parseInt(name.group(6));
        if (same != null && checksum(same).equals(name.group(7)) && alike.contains(same) && alike.size() == count) {
            return same;
        } else if (alike.isEmpty()) {
            return null;
        } else if (alike.size() != count) {
            throw new Refusal("holds an anonymous class, and the method that declares it has " + alike.size()
                    + " like it where it had " + count + ": say which it is with Saves.Builder.renamed(\"" + saved
                    + "\", ...)");
        } else if (count > 1) {
            notes.add(name.group(1) + " is one of " + count + " anonymous classes alike in one method, which has been"
                    + " compiled anew, so it was taken to have kept its place among them.");
        }
        return alike.get(Integer.parseInt(name.group(5)));
    }

    private static List<Class<?>> alike(
            String outer, String simpleName, String place, Function<String, @Nullable Class<?>> find) {
        List<Class<?>> alike = new ArrayList<>();
        for (int number = 1, missing = 0; missing < 2; number++) {
            Class<?> type = find.apply(outer + "$" + number + simpleName);
            missing = type == null ? missing + 1 : 0;
            if (type != null && !type.isSynthetic() && placeOf(type).equals(place)) {
                alike.add(type);
            }
        }
        return alike;
    }

    private static String placeOf(Class<?> type) {
        Method method = type.getEnclosingMethod();
        Class<?> supertype = type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass();
        return (method == null ? "new" : method.getName()) + ":" + supertype.getName();
    }

    private static String checksum(Class<?> type) {
        CRC32 checksum = new CRC32();
        checksum.update(ClassFiles.bytesOf(type));
        return Long.toHexString(checksum.getValue());
    }

    private static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
