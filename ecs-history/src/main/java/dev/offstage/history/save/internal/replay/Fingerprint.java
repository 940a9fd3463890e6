package dev.offstage.history.save.internal.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a replay keeps of a state: a 64-bit digest, which tells whether another differs, and a byte for each field, which
 * tells where in all but one case of 256. A field that is not there has a byte of zero.
 */
public final class Fingerprint {
    private final long digest;
    private final List<String> fields;
    private final byte[] marks;

    /** @param earlier one to share the list of fields with, if that is the same */
    public Fingerprint(SortedMap<String, Long> digests, @Nullable Fingerprint earlier) {
        List<String> names = new ArrayList<>(digests.keySet());
        fields = earlier != null && earlier.fields.equals(names) ? earlier.fields : names;
        marks = new byte[names.size()];
        long sum = 0;
        int field = 0;
        for (long ofField : digests.values()) {
            sum += ofField;
            marks[field++] = (byte) ofField;
        }
        digest = sum;
    }

    public long digest() {
        return digest;
    }

    List<String> fields() {
        return fields;
    }

    byte mark(String field) {
        int index = Collections.binarySearch(fields, field);
        return index < 0 ? 0 : marks[index];
    }

    /** In alphabetical order. */
    List<String> fieldsUnlike(List<String> otherFields, ToIntFunction<String> otherMark) {
        TreeSet<String> all = new TreeSet<>(fields);
        all.addAll(otherFields);
        all.removeIf(field -> mark(field) == otherMark.applyAsInt(field));
        return List.copyOf(all);
    }
}
