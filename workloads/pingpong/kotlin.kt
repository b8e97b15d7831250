//TIER library
//TASK 400
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.channels.ReceiveChannel
import kotlinx.coroutines.channels.SendChannel
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass

/**
 * Round trips between two coroutines: the cost of suspending and resuming. The loop is closed, so a
 * stall delays one sample and not the many that a real queue would hold.
 *
 * `jbang workloads/pingpong/kotlin.kt --threads 1`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

/** A prime, so that the samples do not fall in step with a scheduler's periodic checks. */
private const val TIMED_EVERY = 17

fun prepare(job: Job): Pass {
  val trips = job.size(20_000)
  val capacity = job.capacity(1)
  val there = Channel<Long>(capacity)
  val back = Channel<Long>(capacity)
  return Pass {
    runBlocking(Dispatchers.Default) {
      launch { pong(there, back, trips) }
      async { ping(there, back, trips, job) }.await()
    }
  }
}

suspend fun ping(
    there: SendChannel<Long>,
    back: ReceiveChannel<Long>,
    trips: Long,
    job: Job,
): Answer {
  var token = 0L
  var trip = 0L
  while (trip < trips) {
    val timed = trip % TIMED_EVERY == 0L
    val start = if (timed) System.nanoTime() else 0
    there.send(token + 1)
    token = back.receive()
    if (timed) {
      job.latency(System.nanoTime() - start)
    }
    trip++
  }
  return Answer(trip, token)
}

suspend fun pong(there: ReceiveChannel<Long>, back: SendChannel<Long>, trips: Long) {
  for (trip in 0..<trips) {
    back.send(there.receive() + 1)
  }
}
