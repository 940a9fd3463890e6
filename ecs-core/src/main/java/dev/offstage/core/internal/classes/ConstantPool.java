package dev.offstage.core.internal.classes;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The table of names that a class file begins with: section 4.4 of the JVM's specification. */
final class ConstantPool {
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int NAME_AND_TYPE = 12;
    private static final int CALL_SITE = 18;
    /** The bytes of each kind of entry, by its tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** A field or a method, as code names it. The owner is empty where the code makes a lambda or joins strings. */
    record Symbol(String owner, String name, String descriptor) {
        boolean isMethod() {
            return descriptor.startsWith("(");
        }

        /** The descriptor of a field's type, or of a method's result. */
        String type() {
            return descriptor.substring(descriptor.indexOf(')') + 1);
        }

        /** The descriptor of the owner. */
        String ownerType() {
            return "L" + owner.replace('.', '/') + ";";
        }

        boolean isConstructor() {
            return name.equals("<init>");
        }

        /** Whether it returns a copy of its receiver, so that a write to the result leaves that alone. */
        boolean isCopy() {
            return name.equals("cpy") || (name.equals("clone") && owner.matches("\\[."));
        }

        @Override
        public String toString() {
            return owner + "." + name + descriptor;
        }
    }

    private final String[] texts;
    private final int[] tags;
    private final int[] first;
    private final int[] second;

    /** Reads from the start of a class file to the end of the pool. */
    ConstantPool(DataInputStream in) throws IOException {
        in.skipBytes(8);
        texts = new String[in.readUnsignedShort()];
        tags = new int[texts.length];
        first = new int[texts.length];
        second = new int[texts.length];
        for (int entry = 1; entry < texts.length; entry++) {
            tags[entry] = in.readUnsignedByte();
            switch (tags[entry]) {
                case TEXT -> texts[entry] = in.readUTF();
                case CLASS -> first[entry] = in.readUnsignedShort();
                case FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, CALL_SITE -> {
                    first[entry] = in.readUnsignedShort();
                    second[entry] = in.readUnsignedShort();
                }
                case LONG, DOUBLE -> in.skipBytes(SIZES[tags[entry++]]);
                default -> in.skipBytes(SIZES[tags[entry]]);
            }
        }
    }

    String text(int entry) {
        return texts[entry];
    }

    private String className(int entry) {
        return texts[first[entry]].replace('/', '.');
    }

    Symbol symbol(int entry) {
        int signature = second[entry];
        return new Symbol(
                tags[entry] == CALL_SITE ? "" : className(first[entry]),
                texts[first[signature]],
                texts[second[signature]]);
    }

    /** The names of its classes, other than arrays. */
    List<String> classes() {
        return IntStream.range(1, tags.length)
                .filter(entry -> tags[entry] == CLASS && !texts[first[entry]].startsWith("["))
                .mapToObj(this::className)
                .collect(Collectors.toList());
    }

    /** Its fields and methods, as texts. */
    List<String> members() {
        return IntStream.range(1, tags.length)
                .filter(entry -> tags[entry] >= FIELD && tags[entry] <= INTERFACE_METHOD)
                .mapToObj(entry -> symbol(entry).toString())
                .collect(Collectors.toList());
    }
}
