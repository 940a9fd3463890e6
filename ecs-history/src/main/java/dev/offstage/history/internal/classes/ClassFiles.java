package dev.offstage.history.internal.classes;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** What a class's own file says of it. */
public final class ClassFiles {
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    /** The bytes of each kind of entry in a constant pool, by its tag: section 4.4 of the JVM's specification. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final Function<Class<?>, List<String>> REFERENCES = Platform.perClass(ClassFiles::readReferences);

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
    static List<String> references(Class<?> type) {
        return REFERENCES.apply(type);
    }

    private static List<String> readReferences(Class<?> type) {
        try {
            return parse(bytesOf(type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> parse(byte[] file) throws IOException {
        if (file.length == 0) {
            return List.of();
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        in.skipBytes(8);
        String[] texts = new String[in.readUnsignedShort()];
        IntArrayList names = new IntArrayList();
        for (int entry = 1; entry < texts.length; entry++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case TEXT -> texts[entry] = in.readUTF();
                case CLASS -> names.add(in.readUnsignedShort());
                default -> in.skipBytes(SIZES[tag]);
            }
            entry += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        return names.intStream()
                .mapToObj(index -> texts[index].replace('/', '.'))
                .filter(name -> !name.startsWith("["))
                .collect(toList());
    }
}
