package dev.offstage.core.internal.classes;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a class's own file says of it. */
public final class ClassFiles {
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int NAME_AND_TYPE = 12;
    /** The bytes of each kind of entry in a constant pool, by its tag: section 4.4 of the JVM's specification. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** What a class's code mentions: classes by name, and fields and methods as in {@code java.util.Random.<init>()V}. */
    private record Mentions(List<String> classes, List<String> members) {}

    private static final Function<Class<?>, Mentions> MENTIONS = Platform.perClass(ClassFiles::read);

    private ClassFiles() {}

    /** Empty for a class that has no file, as none has on Android. */
    public static byte[] bytesOf(Class<?> type) {
        try {
            return Platform.classFileOf(type);
        } catch (IOException e) {
            throw new OffstageException("Cannot read the class file of " + type.getName() + ": " + e, e);
        }
    }

    /** The names of the classes that its code mentions. */
    public static List<String> references(Class<?> type) {
        return MENTIONS.apply(type).classes;
    }

    /** The fields and methods that its code uses, each as its class, a dot, its name and its descriptor. */
    public static List<String> members(Class<?> type) {
        return MENTIONS.apply(type).members;
    }

    private static Mentions read(Class<?> type) {
        try {
            return parse(bytesOf(type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Mentions parse(byte[] file) throws IOException {
        Mentions found = new Mentions(new ArrayList<>(), new ArrayList<>());
        if (file.length == 0) {
            return found;
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        in.skipBytes(8);
        String[] texts = new String[in.readUnsignedShort()];
        int[] tags = new int[texts.length];
        int[] first = new int[texts.length];
        int[] second = new int[texts.length];
        for (int entry = 1; entry < texts.length; entry++) {
            tags[entry] = in.readUnsignedByte();
            switch (tags[entry]) {
                case TEXT -> texts[entry] = in.readUTF();
                case CLASS -> first[entry] = in.readUnsignedShort();
                case FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE -> {
                    first[entry] = in.readUnsignedShort();
                    second[entry] = in.readUnsignedShort();
                }
                case LONG, DOUBLE -> in.skipBytes(SIZES[tags[entry++]]);
                default -> in.skipBytes(SIZES[tags[entry]]);
            }
        }
        for (int entry = 1; entry < texts.length; entry++) {
            if (tags[entry] == CLASS && !texts[first[entry]].startsWith("[")) {
                found.classes.add(texts[first[entry]].replace('/', '.'));
            } else if (tags[entry] >= FIELD && tags[entry] <= INTERFACE_METHOD) {
                int signature = second[entry];
                found.members.add(texts[first[first[entry]]].replace('/', '.') + "." + texts[first[signature]]
                        + texts[second[signature]]);
            }
        }
        return found;
    }
}
