package dev.offstage.core.internal.classes;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** What a class's own file says of it. */
public final class ClassFiles {
    /** What a class's code mentions: classes by name, and fields and methods as in {@code java.util.Random.<init>()V}. */
    private record Mentions(List<String> classes, List<String> members) {}

    private static final Function<Class<?>, Mentions> MENTIONS = Platform.perClass(ClassFiles::readMentions);
    private static final Function<Class<?>, List<MethodBody>> METHODS = Platform.perClass(ClassFiles::readMethods);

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

    /** Those that have code. */
    static List<MethodBody> methods(Class<?> type) {
        return METHODS.apply(type);
    }

    private static Mentions readMentions(Class<?> type) {
        byte[] file = bytesOf(type);
        if (file.length == 0) {
            return new Mentions(List.of(), List.of());
        }
        try {
            ConstantPool pool = new ConstantPool(new DataInputStream(new ByteArrayInputStream(file)));
            return new Mentions(pool.classes(), pool.members());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<MethodBody> readMethods(Class<?> type) {
        byte[] file = bytesOf(type);
        List<MethodBody> methods = new ArrayList<>();
        if (file.length == 0) {
            return methods;
        }
        try {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
            ConstantPool pool = new ConstantPool(in);
            in.skipBytes(6); // its flags, its name and its superclass
            in.skipBytes(2 * in.readUnsignedShort()); // its interfaces
            readMembers(type, in, pool, methods); // its fields, which have no code
            readMembers(type, in, pool, methods);
            return methods;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void readMembers(Class<?> type, DataInputStream in, ConstantPool pool, List<MethodBody> methods)
            throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            boolean isStatic = Modifier.isStatic(in.readUnsignedShort());
            ConstantPool.Symbol symbol = new ConstantPool.Symbol(
                    type.getName(), pool.text(in.readUnsignedShort()), pool.text(in.readUnsignedShort()));
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                boolean isCode = pool.text(in.readUnsignedShort()).equals("Code");
                byte[] content = new byte[in.readInt()];
                in.readFully(content);
                if (isCode) {
                    MethodBody body = new MethodBody(type, symbol);
                    int length = ByteBuffer.wrap(content).getInt(4);
                    new MethodReader(body, isStatic, pool, Arrays.copyOfRange(content, 8, 8 + length)).read();
                    methods.add(body);
                }
            }
        }
    }
}
