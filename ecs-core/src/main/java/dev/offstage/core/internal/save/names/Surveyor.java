package dev.offstage.core.internal.save.names;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Treatment;
import java.lang.ref.SoftReference;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one world's captures fit to be written on another thread. It remembers which pages of the last one were plain,
 * and in those it surveys only the fields that have changed.
 */
@SuppressWarnings("ReferenceEquality")
public final class Surveyor {
    /** By table, its pages, with null for each that was not plain. */
    private record PlainPages(IdentityHashMap<Table, List<@Nullable Rows>> byTable) {}

    private final Model model;
    private final List<Class<?>> allowed;
    private final boolean whole;
    private final GameClasses game;
    private final PlainClasses classes;
    private final ConstantIndex constants;
    private final InitialLambdas initials;

    /** Soft, because it only makes the next survey quicker. */
    private SoftReference<@Nullable PlainPages> last = new SoftReference<>(null);

    private Surveyor(StateEngine engine, List<Class<?>> allowed, boolean whole) {
        this.whole = whole;
        this.allowed = allowed;
        model = engine.model();
        game = new GameClasses(model, allowed);
        classes = new PlainClasses(model.catalog());
        constants = new ConstantIndex(game, model.catalog(), model.tracking().undeclared()::isNoConstant);
        initials = new InitialLambdas(model.catalog(), action -> undisturbed(engine, action));
    }

    /** The world's surveyor. With {@code whole}, its captures hold transient state too. */
    public static Surveyor of(Kernel kernel, List<Class<?>> allowed, boolean whole) {
        return kernel.attachment(
                List.of(Surveyor.class, allowed, whole),
                Surveyor.class,
                () -> new Surveyor(kernel.engine(), allowed, whole));
    }

    /** The world has to be as the image is. The result may be asked for on any thread, by one at a time. */
    public Supplier<Namer> survey(FrozenImage image) {
        Omissions omissions = new Omissions(model, image, whole);
        GameClasses known = new GameClasses(model, allowed);
        SurveyResults results = new SurveyResults();
        KeyFinder names = begin(known, results);
        SurveyWalk survey = new SurveyWalk(model, classes, names, results);
        PlainPages before = last.get();
        PlainPages plain = new PlainPages(new IdentityHashMap<>());
        for (Table table : image.tables()) {
            if (table instanceof ObjectTable objects && omissions.isWritten(objects)) {
                List<@Nullable Rows> earlier =
                        before == null ? List.of() : before.byTable.getOrDefault(table, List.of());
                plain.byTable.put(table, survey(objects, image.pages(table), earlier, survey));
            }
        }
        finish(names);
        last = new SoftReference<>(plain);
        Catalog detached = model.catalog().detach(results.askedKeys);
        UndeclaredState undeclared = model.tracking().undeclared();
        for (Object object : undeclared.initialObjects().all()) {
            if (undeclared.isLoadedInPlace(object)) {
                results.initial.put(
                        object,
                        requireNonNull(undeclared.initialObjects().placeOf(object))
                                .key());
            }
        }
        List<Type> roots = KnownTypes.roots(model, allowed);
        return () -> new Namer(results, omissions, detached, known, roots);
    }

    /** For live values, which have to be written at once and on this thread. */
    public Namer survey(List<?> values, List<Class<?>> admitted) {
        SurveyResults results = new SurveyResults();
        GameClasses known = new GameClasses(model, allowed);
        KeyFinder names = begin(known, results);
        SurveyWalk survey = new SurveyWalk(model, classes, names, results);
        values.forEach(value -> survey.walk(value, Treatment.COPIED, null, Table.NO_ENTITY));
        finish(names);
        return new Namer(results, new Omissions(), model.catalog(), known, KnownTypes.roots(model, admitted));
    }

    private KeyFinder begin(GameClasses known, SurveyResults results) {
        known.seeds().forEach(game::addSeed);
        return new KeyFinder(model, constants, initials, results);
    }

    private void finish(KeyFinder names) {
        Collection<Class<?>> met = classes.met();
        met.forEach(game::add);
        met.forEach(names::findConstants);
    }

    private List<@Nullable Rows> survey(
            ObjectTable table, List<Rows> pages, List<@Nullable Rows> plainBefore, SurveyWalk survey) {
        List<Slot> slots = new ArrayList<>(table.schema().slots());
        slots.removeIf(slot -> !(whole || slot.member().isSaved()) || classes.isPlain(slot.member()));
        List<@Nullable Rows> plain = new ArrayList<>();
        for (int i = 0; i < pages.size() && !slots.isEmpty(); i++) {
            Rows page = pages.get(i);
            Rows before = i < plainBefore.size() ? plainBefore.get(i) : null;
            SurveyWalk.Area area = survey.beginArea();
            for (int row = 0; page != before && row < page.capacity(); row++) {
                for (int s = 0; page.has(row) && s < slots.size(); s++) {
                    Slot slot = slots.get(s);
                    if (before == null || !before.has(row) || slot.recorded(before, row) != slot.recorded(page, row)) {
                        survey.walk(
                                slot.frozenValue(page, row), Namer.treatmentOf(slot.member()), table, page.first + row);
                    }
                }
            }
            plain.add(area.plain ? page : null);
        }
        return plain;
    }

    /** Runs the game's constructors, which may draw random numbers, and puts the world back as it was. */
    public static void undisturbed(StateEngine engine, Runnable action) {
        FrozenImage before;
        try {
            before = engine.freeze();
        } catch (OffstageException unrecordable) {
            action.run(); // the save will be refused, and it is worth finding every reason
            return;
        }
        try {
            action.run();
        } finally {
            engine.undo(engine.imageOf(before));
        }
    }
}
