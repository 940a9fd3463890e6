package example

import com.artemis.BaseSystem
import com.artemis.World
import com.artemis.WorldConfigurationBuilder
import dev.offstage.core.Simulation
import dev.offstage.history.History
import dev.offstage.history.Timeline
import dev.offstage.history.check.Audit
import dev.offstage.history.save.Saves
import java.nio.file.Path
import kotlin.properties.Delegates
import kotlin.random.Random
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

class BazaarTest {
    private fun World.stallId() = getSystem(Simulation::class.java).entity(1)

    /** What each of so many days leaves behind. */
    private fun World.play(days: Int) = List(days) {
        process()
        getSystem(Timeline::class.java).record()
        with(getMapper(Stall::class.java)[stallId()]) {
            listOf(Till.coins, Till.sold, customers, mood, wares, queue, cost(1), kind == Stall::class).toString()
        }
    }

    @Test
    fun `a stall that is brought back trades as it did`() {
        for (day in 1..6) {
            val world = bazaar()
            val timeline = world.getSystem(Timeline::class.java)
            world.play(day)
            val future = world.play(6)
            world.delete(world.stallId())
            timeline.record()
            timeline.seek(day.toLong())
            assertEquals(future, world.play(6))
        }
    }

    @Test
    fun `a save needs no configuration, before or after its lazy value is made`(@TempDir folder: Path) {
        val saves = Saves.builder("bazaar").build()
        for (day in 1..6) {
            val world = bazaar()
            world.play(day)
            saves.save(world, folder.resolve("a.sav"))
            val future = world.play(6)
            val other = bazaar()
            assertEquals(emptyList<String>(), saves.load(other, folder.resolve("a.sav")).notes())
            assertEquals(future, other.play(6))
        }
    }

    class Auction : BaseSystem() {
        companion object {
            val dice = Random(1)
            val bids = ArrayDeque<Int>()
            var total by Delegates.vetoable(0) { _, old, new -> new > old }
            val steps by lazy { listOf(1, 5, 20) }
        }

        override fun processSystem() {
            bids.addLast(steps.random(dice))
            total += bids.last()
        }
    }

    @Test
    fun `a system's companion needs no configuration`() {
        val world = World(WorldConfigurationBuilder().with(Auction()).with(History()).build())
        val timeline = world.getSystem(Timeline::class.java)
        fun play(rounds: Int) = List(rounds) {
            world.process()
            timeline.record()
            "${Auction.bids} ${Auction.total}"
        }
        val audit = Audit.start(world)
        val future = play(8).drop(2)
        assertEquals(emptyList<String>(), audit.problems().map { it.path() })

        timeline.seek(2)
        assertEquals(future, play(6))
    }

    @Test
    fun `the audit sees an object and a top-level variable`() {
        val world = bazaar { it.trackSystems() }
        world.play(1)
        val audit = Audit.start(world)
        world.play(5)
        assertEquals(listOf("BazaarKt.customers", "Till.coins", "Till.sold"), audit.problems().map { it.path() })
    }
}
