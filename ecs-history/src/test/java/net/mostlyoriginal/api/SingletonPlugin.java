package net.mostlyoriginal.api;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;

/** Stands in for the part of artemis-odb-contrib's plugin that its strict mode adds. */
public final class SingletonPlugin {
    private SingletonPlugin() {}

    /** Objects to any entity that gains the singleton once the world is built. */
    public static final class SingletonValidationSystem extends BaseSystem
            implements EntitySubscription.SubscriptionListener {
        private final Class<? extends Component> singleton;

        public SingletonValidationSystem(Class<? extends Component> singleton) {
            this.singleton = singleton;
        }

        @Override
        protected void processSystem() {
            setEnabled(false);
        }

        /** Call once the singleton's own entity has been announced. */
        public void guard() {
            world.getAspectSubscriptionManager().get(Aspect.one(singleton)).addSubscriptionListener(this);
        }

        @Override
        public void inserted(IntBag entities) {
            throw new IllegalStateException("a second " + singleton.getSimpleName());
        }

        @Override
        public void removed(IntBag entities) {}
    }
}
