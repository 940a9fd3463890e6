package dev.offstage.core.internal.save.names;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a game has renamed or dropped, version by version. The changes of one version are simultaneous, so two names can swap.
 * A dropped name gets the prefix {@link #DROPPED}. The result of {@link #since} is for one thread at a time.
 */
public final class Renames {
    /** Goes before the name that something had when it was dropped. */
    public static final String DROPPED = "dropped:";

    /** The version of a rename that the game gave none. It applies to every save that was written without it. */
    public static final int UNVERSIONED = Integer.MAX_VALUE;

    /** What a name is the name of. */
    public enum Sort {
        CLASS("Class", ""),
        FIELD("Field", ""),
        CONSTANT("Constant", ""),
        ALARM("Alarm", "alarm:"),
        GAUGE("Gauge", "gauge:"),
        MEETING("Meeting", "meeting:"),
        MOTION("Motion", "motion:"),
        TRACKED("Tracked", "tracked:"),
        SHARED("Shared", "named:");

        /** As in the names of the game's methods for it. */
        public final String word;

        /** What its keys begin with, if anything. */
        public final String prefix;

        Sort(String word, String prefix) {
            this.word = word;
            this.prefix = prefix;
        }

        /** The sort of a table's name or of a key. One without a known prefix is taken for a class's name. */
        public static Sort of(String key) {
            return Arrays.stream(values())
                    .filter(it -> !it.prefix.isEmpty() && key.startsWith(it.prefix))
                    .findFirst()
                    .orElse(CLASS);
        }
    }

    /**
     * One rename or drop.
     *
     * @param type the class that a class has become, or that has the field or constant
     * @param to null for a drop
     */
    public record Rename(
            int version,
            Sort sort,
            @Nullable Class<?> type,
            String from,
            @Nullable String to) {}

    /** Classes stand between these in a key, and a field after the hash sign. */
    private static final Pattern PARTS = Pattern.compile("(?<=[: #])|(?=[: #])");

    private static final Pattern FIELD_AND_REST = Pattern.compile("([^.\\[]*)(.*)", Pattern.DOTALL);

    /** In the order of their versions. */
    private final List<Rename> all;

    private final Map<String, String> classNames = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();

    public Renames(List<Rename> all) {
        this.all = all.stream().sorted(Comparator.comparingInt(Rename::version)).collect(toList());
    }

    /**
     * Those that a save needs.
     *
     * @param hadUnversioned tests whether the game that wrote it had an unversioned rename of this old name
     */
    public Renames since(int savedVersion, Predicate<String> hadUnversioned) {
        return new Renames(all.stream()
                .filter(it ->
                        it.version() == UNVERSIONED ? !hadUnversioned.test(it.from()) : it.version() > savedVersion)
                .collect(toList()));
    }

    public List<Rename> all() {
        return all;
    }

    public List<Rename> of(Sort sort) {
        return all.stream().filter(it -> it.sort() == sort).collect(toList());
    }

    /** The classes that others have become. */
    List<Class<?>> classes() {
        return of(Sort.CLASS).stream()
                .flatMap(it -> Stream.<Class<?>>ofNullable(it.type()))
                .collect(toList());
    }

    public static boolean isDropped(String name) {
        return name.startsWith(DROPPED);
    }

    /** The present name of a class, or of an array of it. */
    public String className(String saved) {
        return all.isEmpty() ? saved : classNames.computeIfAbsent(saved, name -> inArray(name, this::presentClass));
    }

    /** A class is renamed straight to what it is now, so the first rename is the only one. */
    private String presentClass(String saved) {
        return of(Sort.CLASS).stream()
                .filter(it -> it.from().equals(saved))
                .findFirst()
                .map(it -> it.to() == null ? DROPPED + saved : it.to())
                .orElse(saved);
    }

    private String formerClass(String present) {
        List<Rename> classes = of(Sort.CLASS);
        return classes.stream()
                .filter(it -> present.equals(it.to()))
                .findFirst()
                .map(Rename::from)
                .orElse(classes.stream().anyMatch(it -> it.from().equals(present)) ? DROPPED + present : present);
    }

    private static String inArray(String name, UnaryOperator<String> element) {
        if (!name.startsWith("[") || !name.endsWith(";")) {
            return element.apply(name);
        }
        int start = name.indexOf('L') + 1;
        String inner = element.apply(name.substring(start, name.length() - 1));
        return isDropped(inner) ? DROPPED + name : name.substring(0, start) + inner + ";";
    }

    /** The present form of a table's name or of a key. It is dropped if anything in it is. */
    public String key(String saved) {
        return all.isEmpty() ? saved : keys.computeIfAbsent(saved, key -> translate(key, true));
    }

    /** The inverse of {@link #key} and {@link #className}. The name of something that did not exist then counts as dropped. */
    public String formerKey(String present) {
        return translate(present, false);
    }

    private String translate(String key, boolean forward) {
        if (key.startsWith(Sort.SHARED.prefix + Sort.MEETING.prefix)) { // A meeting is also a shared object.
            String meeting = translate(key.substring(Sort.SHARED.prefix.length()), forward);
            return isDropped(meeting) ? DROPPED + key : Sort.SHARED.prefix + meeting;
        }
        Sort sort = Sort.of(key);
        String name = key.substring(sort.prefix.length());
        if (sort != Sort.CLASS) {
            name = follow(it -> it.sort() == sort, name, forward);
        }
        if (isDropped(name)) {
            return DROPPED + sort.prefix + name.substring(DROPPED.length());
        }
        String[] parts = PARTS.split(name, -1);
        String[] translated = new String[parts.length];
        for (int i = 0; i < parts.length; i++) {
            translated[i] = i >= 2 && parts[i - 1].equals("#")
                    ? firstField(forward ? translated[i - 2] : parts[i - 2], parts[i], forward)
                    : inArray(parts[i], forward ? this::presentClass : this::formerClass);
            if (isDropped(translated[i])) {
                return DROPPED + key;
            }
        }
        return sort.prefix + String.join("", translated);
    }

    /** The present form of a lambda's path, which begins with a dot and a field of its holder's. */
    public String path(String presentHolder, String saved) {
        String holder = presentHolder.substring(presentHolder.indexOf(':') + 1);
        return all.isEmpty() || !saved.startsWith(".") ? saved : "." + firstField(holder, saved.substring(1), true);
    }

    private String firstField(String owner, String path, boolean forward) {
        Matcher parts = FIELD_AND_REST.matcher(path);
        return parts.matches()
                ? follow(it -> isOf(it, Sort.FIELD, owner), parts.group(1), forward) + parts.group(2)
                : path;
    }

    private static boolean isOf(Rename rename, Sort sort, String owner) {
        return rename.sort() == sort
                && rename.type() != null
                && rename.type().getName().equals(owner);
    }

    /** The name of an enum's constant in one version, from its name in an earlier one. */
    public String constant(String presentEnum, String name, int fromVersion, int toVersion) {
        return all.isEmpty()
                ? name
                : follow(
                        it -> isOf(it, Sort.CONSTANT, presentEnum)
                                && it.version() > fromVersion
                                && it.version() <= toVersion,
                        name,
                        true);
    }

    public String formerConstant(Enum<?> present) {
        return follow(it -> isOf(it, Sort.CONSTANT, present.getDeclaringClass().getName()), present.name(), false);
    }

    public String formerField(Class<?> owner, String present) {
        return follow(
                it -> it.sort() == Sort.FIELD && requireNonNull(it.type()).isAssignableFrom(owner), present, false);
    }

    /** Takes a name through the versions, one way or the other. */
    private String follow(Predicate<Rename> applies, String start, boolean forward) {
        NavigableMap<Integer, List<Rename>> versions =
                all.stream().filter(applies).collect(Collectors.groupingBy(Rename::version, TreeMap::new, toList()));
        String name = start;
        for (List<Rename> version : (forward ? versions : versions.descendingMap()).values()) {
            name = step(version, name, forward);
        }
        return name;
    }

    private static String step(List<Rename> version, String name, boolean forward) {
        for (Rename rename : version) {
            if (name.equals(forward ? rename.from() : rename.to())) {
                return forward ? Objects.requireNonNullElse(rename.to(), DROPPED + name) : rename.from();
            }
        }
        boolean vacated = !forward && version.stream().anyMatch(it -> it.from().equals(name));
        return vacated ? DROPPED + name : name;
    }
}
