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
import lib.harness.Traffic
import lib.tuned.Channel
import lib.tuned.LongChannel
import lib.tuned.ObjectChannel
import lib.tuned.fibers.Fiber
import lib.tuned.fibers.Scheduler
import lib.tuned.kotlin.Coroutine
import lib.tuned.kotlin.launch

/**
 * The loops of fibers.java as suspend functions, on the same scheduler and channel. With no work
 * per message they all stay on one worker, so read the cores used beside the rate.
 *
 * `jbang workloads/channel/stackless.kt --param capacity=1`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job -> prepare(job, job.once { Scheduler(job.threads()) }) }

private const val BATCH = 256

fun prepare(job: Job, scheduler: Scheduler): Pass {
  val capacity = job.capacity(1024)
  val receiverCount = job.count("receivers", 1)
  val traffic = Traffic(job, job.size(1_000_000), job.count("senders", 1), capacity.toLong())
  val words = if (traffic.carriesWords()) LongChannel(capacity, Fiber.parking()) else null
  val objects = if (words == null) ObjectChannel<Any>(capacity, Fiber.parking()) else null
  val exchange: suspend Coroutine<*>.() -> Answer = {
    val receivers =
        List(receiverCount) {
          scheduler.launch {
            if (words != null) drainWords(words, traffic.receiver())
            else drainObjects(objects!!, traffic.receiver())
          }
        }
    val senders =
        traffic.shares().map { share ->
          scheduler.launch {
            if (words != null) sendWords(words, traffic, share)
            else sendObjects(objects!!, traffic, share)
          }
        }
    senders.forEach { join(it) }
    words?.close()
    objects?.close()
    receivers.map { join(it) }.reduce(Answer::plus)
  }
  return Pass { scheduler.launch(exchange).join() }
}

suspend fun Coroutine<*>.sendWords(channel: LongChannel, traffic: Traffic, share: Share) {
  for (i in share.from..<share.to) {
    send(channel, traffic.word(i))
  }
}

suspend fun Coroutine<*>.sendObjects(channel: ObjectChannel<Any>, traffic: Traffic, share: Share) {
  for (i in share.from..<share.to) {
    send(channel, traffic.message(i))
  }
}

suspend fun Coroutine<*>.drainWords(channel: LongChannel, receiver: Traffic.Receiver): Answer {
  val batch = LongArray(BATCH)
  return sumAll({ drain(channel, batch) }, { receiver.readWord(batch[it]) })
}

suspend fun Coroutine<*>.drainObjects(
    channel: ObjectChannel<Any>,
    receiver: Traffic.Receiver,
): Answer {
  val batch = arrayOfNulls<Any>(BATCH)
  return sumAll({ drain(channel, batch) }, { receiver.read(batch[it]!!) })
}

inline fun sumAll(takeBatch: () -> Int, read: (Int) -> Long): Answer {
  var count = 0L
  var sum = 0L
  while (true) {
    val taken = takeBatch()
    if (taken == Channel.CLOSED) return Answer(count, sum)
    for (i in 0..<taken) {
      count++
      sum += read(i)
    }
  }
}
