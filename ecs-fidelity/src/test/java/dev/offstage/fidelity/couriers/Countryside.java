package dev.offstage.fidelity.couriers;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;

/** A farm's layout: a road along x from 0 to its length, with a gate (slot 0) and a ford that floods now and then. */
record Countryside(double length, double gate, double ford, int floodPeriod) {

    /** Couriers walk to a gate, and wait at a flooded ford. Arrows fly straight until they leave. */
    static final class Walking implements Motion<Countryside> {
        static final long COURIER = 0;
        static final long ARROW = 1;

        @Override
        public Class<Countryside> layoutType() {
            return Countryside.class;
        }

        @Override
        public void step(Countryside farm, Body body, Step step) {
            double from = body.x;
            double to = from + body.vx;
            boolean walking = body.data == COURIER;
            if (walking && passes(from, to, farm.ford) && step.phase(farm.floodPeriod) < farm.floodPeriod / 2) {
                return;
            }
            body.at(to, body.y + body.vy);
            if (to < 0 || to >= farm.length || Math.abs(body.y - 50) >= 50) {
                step.exit();
            } else if (walking && passes(from, to, farm.gate)) {
                step.touch(0);
            }
        }

        private static boolean passes(double from, double to, double point) {
            return (from < point) != (to < point);
        }
    }
}
