package example

import com.artemis.Aspect
import com.artemis.Component
import com.artemis.ComponentMapper
import com.artemis.World
import com.artemis.WorldConfigurationBuilder
import com.artemis.systems.IteratingSystem
import dev.offstage.core.Core
import dev.offstage.core.Simulation
import dev.offstage.core.StateModel
import dev.offstage.history.History
import dev.offstage.history.Timeline
import kotlin.reflect.KClass

object Till {
    var coins = 0
    val sold = mutableListOf<String>()
}

var customers = 0

sealed interface Mood {
    data object Idle : Mood
    data class Busy(val with: Pair<String, Int>) : Mood
}

data class Sign(val text: String)

class Stall : Component() {
    var price = 2
    var mood: Mood = Mood.Idle
    var wares: List<String> = listOf()
    var kind: KClass<out Component> = Stall::class
    val queue = ArrayDeque<Int>()
    val sign by lazy { Sign("from $price coins") }
    val cost: (Int) -> Int = { count -> count * price }
}

class Trade : IteratingSystem(Aspect.all(Stall::class.java)) {
    private lateinit var stalls: ComponentMapper<Stall>
    private var day = 0

    override fun process(entity: Int) {
        val stall = stalls[entity]
        stall.queue.addLast(++customers)
        stall.wares = when (++day % 3) {
            0 -> listOf()
            1 -> listOf("figs", "dates")
            else -> buildList { repeat(day) { add("rug $it") } }
        }
        stall.mood = if (stall.mood === Mood.Idle) Mood.Busy("customer" to stall.queue.removeFirst()) else Mood.Idle
        Till.coins += stall.cost(stall.wares.size)
        stall.price++
        if (day > 3) Till.sold += stall.sign.text
    }
}

fun describe(state: StateModel) {
    state.trackSystems()
        .trackStatics(Till::class.java)
        .trackStatics(Class.forName("example.BazaarKt"))
}

fun bazaar(description: (StateModel) -> Unit = ::describe): World {
    val core = Core.builder().state(description).build()
    val world = World(WorldConfigurationBuilder().with(Trade()).with(core, History()).build())
    world.edit(world.create()).create(Stall::class.java)
    return world
}

fun main() {
    val world = bazaar()
    val timeline = world.getSystem(Timeline::class.java)
    val simulation = world.getSystem(Simulation::class.java)
    repeat(6) {
        world.process()
        timeline.record()
    }
    println("Day 6: ${Till.coins} coins from $customers customers")
    timeline.seek(2)
    println("Day 2: ${Till.coins} coins from $customers customers")
    println(simulation.describe(simulation.entity(1)).lines().filter { "price" in it || "mood" in it }.joinToString("\n"))
}
