package dev.offstage.core.internal.save.names;

import static dev.offstage.core.internal.platform.Platform.isJdk;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.ForeignSlot;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The classes that a save may hold: components, the JDK's values and collections, and whatever the declarations of their
 * fields lead to, subclasses included. Saving checks by the same rule, so it never writes a file that loading refuses.
 */
public final class KnownTypes {
    private static final Set<String> KOTLIN_VALUES = Set.of(
            "kotlin",
            "kotlin.collections",
            "kotlin.collections.builders",
            "kotlin.ranges",
            "kotlin.random",
            "kotlin.jvm.internal");

    private final Catalog catalog;
    private final GameClasses game;
    private final Set<Type> followed = new HashSet<>();
    private final List<Class<?>> declared = new ArrayList<>();
    private final Set<Class<?>> admitted = new HashSet<>();

    KnownTypes(Catalog catalog, GameClasses game, List<Type> roots) {
        this.catalog = catalog;
        this.game = game;
        roots.forEach(this::follow);
    }

    /** The types that are known although no field is declared with them. */
    static List<Type> roots(Model model, List<Class<?>> allowed) {
        List<Type> roots = new ArrayList<>(model.catalog().rules().expected());
        roots.addAll(model.catalog().rules().admitted());
        model.tracking().undeclared().initialObjects().classes().stream()
                .filter(type -> !Machinery.isMachinery(type) && !Rules.isInfrastructure(type))
                .forEach(roots::add);
        roots.addAll(allowed);
        return roots;
    }

    /** The fields of a class that a save holds: all logical ones, but for those that the game made transient. */
    private static List<Member> saved(List<Member> members) {
        return members.stream().filter(Member::isSaved).collect(toList());
    }

    /** Lets in what the fields of a component or of tracked state can hold. */
    public void addTable(ObjectTable table) {
        game.addSeed(table.schema().type());
        for (Member member : saved(table.schema().members())) {
            follow(member);
        }
        for (Slot slot : table.schema().slots()) {
            if (slot instanceof ForeignSlot foreign) {
                followSupertypes(foreign.hooksType());
            }
        }
        if (table instanceof TrackedTable tracked && tracked.boxedObject() != null) {
            follow(tracked.boxedObject().getClass());
        }
    }

    /** Refuses a class that the game's state does not use. */
    public void admit(Class<?> type) {
        if (admitted.contains(type)) {
            return;
        }
        if (type.isArray()) {
            admit(type.getComponentType());
        } else if (!isJdk(type)) {
            if (!isKnown(type)) {
                String plugin = Vendor.of(type) == Vendor.OFFSTAGE
                        ? "build the world with the plugins that the saved one had, "
                        : "";
                throw new Refusal("holds a " + type.getName() + ", which no field's declaration leads to: " + plugin
                        + "declare the"
                        + " field with that type or one of its own supertypes, or add it with Saves.Builder.allow");
            }
            follow(type);
        }
        admitted.add(type);
    }

    /** Refuses a class that a file may not have initialized for the sake of a constant. */
    void admitDeclarer(Class<?> type) {
        if (!game.isGames(type)
                && !type.getName().startsWith("com.badlogic.gdx.math.")
                && !type.getName().equals("com.badlogic.gdx.graphics.Color")) {
            admit(type);
        }
    }

    private boolean isKnown(Class<?> type) {
        return declared.stream().anyMatch(known -> known.isAssignableFrom(type))
                || KOTLIN_VALUES.contains(Platform.packageOf(type))
                || catalog.rules().codec(type) != null
                || (Comparator.class.isAssignableFrom(type) && game.isGames(type));
    }

    /** Lets in the class of a constant. */
    public void allow(Class<?> type) {
        follow(type);
    }

    /** Lets in what an immutable field holds, if that is the game's: a room's layout is declared as an Object. */
    public void allowImmutable(Class<?> type) {
        if (!admitted.contains(type) && game.isGames(type)) {
            follow(type);
        }
    }

    /** Lets in what a field can hold. */
    public void follow(Member member) {
        if (member.name().endsWith("$delegate")) {
            // Only the getter of a delegated property of Kotlin's has its type.
            String getter = "get" + member.name().replace("$delegate", "");
            Arrays.stream(member.field().getDeclaringClass().getDeclaredMethods())
                    .filter(method -> method.getName().equalsIgnoreCase(getter))
                    .forEach(method -> follow(method.getGenericReturnType()));
        }
        if (member.treatment() != Treatment.FOREIGN) {
            follow(member.field().getGenericType());
        }
    }

    private void followSupertypes(Class<?> hooks) {
        List<Type> supertypes = new ArrayList<>(List.of(hooks.getGenericInterfaces()));
        supertypes.add(hooks.getGenericSuperclass());
        for (Type supertype : supertypes) {
            if (supertype instanceof ParameterizedType generic) {
                Arrays.stream(generic.getActualTypeArguments()).forEach(this::follow);
            } else if (supertype instanceof Class<?> plain) {
                followSupertypes(plain);
            }
        }
    }

    private void follow(Type declaration) {
        for (Class<?> type : DeclaredTypes.classesAndBoundsIn(declaration)) {
            if (isJdk(type) || !followed.add(type)) {
                continue;
            }
            declared.add(type);
            if (type.getGenericSuperclass() instanceof ParameterizedType parent) {
                Arrays.stream(parent.getActualTypeArguments()).forEach(this::follow);
            }
            ValueShape shape = type.isInterface() ? null : catalog.shapeOf(type);
            if (shape != null) {
                saved(shape.references()).forEach(this::follow);
            }
        }
    }

    Catalog catalog() {
        return catalog;
    }

    GameClasses game() {
        return game;
    }

    /** The classes other than the JDK's that declarations have led to so far. */
    public List<Class<?>> declared() {
        return List.copyOf(declared);
    }
}
