//TIER tuned
//TASK 200
//KOTLIN 2.4.21
//SOURCES ../../lib/tuned/kotlin/Coroutine.kt
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share
import lib.harness.SplitMix
import lib.tuned.LongChannel
import lib.tuned.fibers.Fiber
import lib.tuned.fibers.Scheduler
import lib.tuned.fibers.Strand
import lib.tuned.kotlin.Coroutine
import lib.tuned.kotlin.launch

/**
 * The lanes of fibers.java as suspend functions, on the same scheduler and channel.
 *
 * `jbang workloads/pipeline/stackless.kt --param lanes=1000`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

/** What receive returns on a closed channel. These are never closed. */
private const val IF_CLOSED = -1L

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val shares = Share.split(job.size(500_000), job.positive("lanes", 1))
  val stages = job.count("stages", 0)
  val work = job.count("work", 0)
  val capacity = job.capacity(16)
  val lanes = shares.map { List(stages + 1) { LongChannel(capacity, Fiber.parking()) } }
  val run: suspend Coroutine<*>.() -> Answer = {
    lanes
        .zip(shares) { links, share -> scheduler.startLane(links, share, work) }
        .flatten()
        .map { join(it) }
        .reduce(Answer::plus)
  }
  return Pass { scheduler.launch(run).join() }
}

/** From the receiver back to the sender, so that each task has somewhere to send. */
fun Scheduler.startLane(links: List<LongChannel>, share: Share, work: Int): List<Strand<Answer>> =
    buildList {
      add(launch { receiveAll(links.last(), share) })
      for ((input, output) in links.zipWithNext().asReversed()) {
        add(launch { relay(input, output, share, work) })
      }
      add(launch { sendAll(links.first(), share) })
    }

suspend fun Coroutine<*>.sendAll(output: LongChannel, share: Share): Answer {
  for (i in share.from..<share.to) {
    send(output, i)
  }
  return Answer.NONE
}

suspend fun Coroutine<*>.relay(
    input: LongChannel,
    output: LongChannel,
    share: Share,
    work: Int,
): Answer {
  for (i in share.from..<share.to) {
    send(output, (SplitMix.mix(receive(input, IF_CLOSED), work) and Long.MAX_VALUE) + 1)
  }
  return Answer.NONE
}

suspend fun Coroutine<*>.receiveAll(input: LongChannel, share: Share): Answer {
  var count = 0L
  var sum = 0L
  for (i in share.from..<share.to) {
    sum += receive(input, IF_CLOSED)
    count++
  }
  return Answer(count, sum)
}
