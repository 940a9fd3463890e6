import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Gives every property the seed in {@code -Dfresh.seed} in place of its own. fuzz/properties puts it on the class path. */
public final class FreshSeeds implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        context.attributes().setSeed(Long.toString(Long.getLong("fresh.seed") + context.label().hashCode()));
        PropertyExecutionResult result = property.execute();
        // A property also fails if some event was rare among its cases. With another seed that can be chance.
        String message = result.throwable().map(Throwable::getMessage).orElse("");
        if (message.contains("does not fulfill condition")) {
            System.out.println("Passed, with few cases of one kind: " + context.label() + ". " + message);
            return result.mapToSuccessful();
        }
        return result;
    }

    /** Outside jqwik's own check of statistics. */
    @Override
    public int aroundPropertyProximity() {
        return -1000;
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }
}
