package dev.offstage.core.internal.save;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FieldDigests;
import dev.offstage.core.internal.save.format.Manifest;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.SavedNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a replay that an earlier version of the game recorded. It has the world hashed under that version's names, and
 * compares the fields that both versions have. While all recorded fields are among those, it compares whole digests; from then
 * on it has only each field's byte.
 */
public final class FormerVersion implements FieldDigests.Former {
    private final Renames renames;
    private final Manifest manifest;

    /** Every field that the replay names anywhere. */
    private final Set<String> recorded;

    /** The classes and tables that hold the code of something renamed or dropped. */
    private final Set<String> recoded = new HashSet<>();

    private final Set<String> hashed = new HashSet<>();
    private final Set<String> unchecked = new TreeSet<>();
    private final Map<String, String> formerKeys = new HashMap<>();
    private final Map<Enum<?>, Optional<String>> constants = new HashMap<>();
    private final Map<FieldsShape, Optional<int[]>> orders = new HashMap<>();
    private boolean digestsAgree = true;

    private FormerVersion(Renames renames, Manifest manifest, Set<String> recorded, List<CodedNames> codedNames) {
        this.renames = renames;
        this.manifest = manifest;
        this.recorded = recorded;
        for (CodedNames coded : codedNames) {
            if (!renames.of(Renames.Sort.of(coded.sort() + ":")).isEmpty()) {
                recoded.addAll(coded.holders());
            }
        }
    }

    /** The version that wrote a replay's first save, or null if that is this one. */
    public static @Nullable FormerVersion of(
            Kernel kernel, SaveOptions options, SavedWorld first, Set<String> recorded) {
        Renames renames = first.migrations().renames();
        return first.version() < options.version() || !renames.all().isEmpty()
                ? new FormerVersion(renames, first.manifest(), recorded, kernel.codedNames())
                : null;
    }

    /**
     * Compares the world's hashes with a recorded check. Straight after a load, a difference is the update's doing.
     *
     * @return the fields that differ, which may be none although the digests do; or null if all agree
     */
    public @Nullable List<String> compare(
            SortedMap<String, Long> actual, long digest, Map<String, Integer> marks, boolean justLoaded) {
        marks.keySet().stream().filter(field -> !hashed.contains(field)).forEach(unchecked::add);
        SortedSet<String> differing = new TreeSet<>(actual.keySet());
        differing.addAll(marks.keySet());
        differing.removeIf(field -> unchecked.contains(field)
                || actual.getOrDefault(field, 0L).byteValue() == marks.getOrDefault(field, 0));
        if (justLoaded) {
            unchecked.addAll(differing);
            differing.clear();
        }
        long sum = actual.entrySet().stream()
                .filter(it -> !unchecked.contains(it.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
        boolean otherDigest = sum != digest && marks.keySet().stream().noneMatch(unchecked::contains);
        digestsAgree &= !(justLoaded && otherDigest);
        return differing.isEmpty() && !(otherDigest && digestsAgree) ? null : List.copyOf(differing);
    }

    /** The fields that could not be checked so far, in alphabetical order. */
    public List<String> uncheckedFields() {
        return List.copyOf(unchecked);
    }

    @Override
    public void unchecked(String field) {
        unchecked.add(field);
    }

    @Override
    public String name(String present) {
        return formerKeys.computeIfAbsent(present, renames::formerKey);
    }

    @Override
    public @Nullable String field(Table table, List<Member> path) {
        String formerTable = name(table.name());
        if (Renames.isDropped(formerTable) || recoded.contains(table.name())) {
            return null;
        }
        StringBuilder field = new StringBuilder(label(table, formerTable));
        Class<?> owner = table instanceof ObjectTable objects ? objects.schema().type() : Object.class;
        List<String> had = manifest.table(formerTable);
        boolean listed = had != null;
        for (Member member : path) {
            String former = renames.formerField(owner, member.name());
            field.append('.').append(former);
            listed &= had != null && had.contains(former);
            owner = member.type();
            had = manifest.partsOf(name(SavedNames.of(owner)));
        }
        if (!listed && !recorded.contains(field.toString())) {
            return null;
        }
        hashed.add(field.toString());
        return field.toString();
    }

    /** A label is made from its table's name, with a class's simple name in place of its full one. */
    private String label(Table table, String formerTable) {
        if (formerTable.equals(table.name())) {
            return table.label();
        }
        Renames.Sort sort = Renames.Sort.of(formerTable);
        String former = formerTable.substring(sort.prefix.length());
        if (table instanceof ObjectTable objects) {
            Class<?> type = objects.schema().type();
            boolean shortened = sort == Renames.Sort.CLASS || BaseSystem.class.isAssignableFrom(type);
            String formerClass = name(type.getName());
            return shortened ? former.replace(formerClass, formerClass.replaceFirst(".*[.$]\\d*", "")) : former;
        }
        return table.label().replace("'" + table.name().substring(sort.prefix.length()) + "'", "'" + former + "'");
    }

    @Override
    public @Nullable String constant(Enum<?> present) {
        return constants.computeIfAbsent(present, this::formerConstant).orElse(null);
    }

    private Optional<String> formerConstant(Enum<?> present) {
        String type = present.getDeclaringClass().getName();
        List<String> had = manifest.partsOf(name(SavedNames.of(type)));
        List<String> merged = Objects.requireNonNullElse(had, List.<String>of()).stream()
                .filter(former ->
                        renames.constant(type, former, 0, Renames.UNVERSIONED).equals(present.name()))
                .collect(toList());
        return merged.size() > 1
                ? Optional.empty()
                : Optional.of(merged.isEmpty() ? renames.formerConstant(present) : merged.get(0));
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public int ordinal(Enum<?> present) {
        String former = constant(present);
        List<String> had = manifest.partsOf(name(SavedNames.of(present.getDeclaringClass())));
        if (former == null || had == null) {
            return former == null ? -1 : present.ordinal();
        }
        return had.contains(former) ? had.indexOf(former) : had.size();
    }

    @Override
    public int @Nullable [] order(FieldsShape shape) {
        return orders.computeIfAbsent(shape, this::formerOrder).orElse(null);
    }

    private Optional<int[]> formerOrder(FieldsShape shape) {
        String type = SavedNames.of(shape.type);
        List<Member> members = shape.members();
        List<String> formerNames = members.stream()
                .map(it -> renames.formerField(shape.type, it.name()))
                .collect(toList());
        List<String> had = manifest.partsOf(name(type));
        if (recoded.contains(type) || (had == null ? hasDroppedAField(shape.type) : !formerNames.containsAll(had))) {
            return Optional.empty();
        } else if (had != null) {
            return Optional.of(had.stream().mapToInt(formerNames::indexOf).toArray());
        }
        // Primitives come first, and inherited fields before a class's own, and then it goes by name.
        return Optional.of(IntStream.range(0, members.size())
                .filter(place -> !Renames.isDropped(formerNames.get(place)))
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(
                                place -> members.get(place).primitive() == null)
                        .thenComparingInt(
                                place -> depthOf(members.get(place).field().getDeclaringClass()))
                        .thenComparing(place -> formerNames.get(place).replaceFirst(".*\\.", "")))
                .mapToInt(place -> place)
                .toArray());
    }

    private boolean hasDroppedAField(Class<?> type) {
        return renames.of(Renames.Sort.FIELD).stream()
                .anyMatch(it -> it.to() == null && requireNonNull(it.type()).isAssignableFrom(type));
    }

    private static int depthOf(Class<?> type) {
        return type.getSuperclass() == null ? 0 : 1 + depthOf(type.getSuperclass());
    }
}
