//TIER library
//TASK 400
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass
import lib.harness.Share
import lib.harness.SplitMix

/**
 * Many coroutines, each pair of neighbours with a Channel of its own. An operation is a message
 * through a whole lane.
 *
 * `jbang workloads/pipeline/kotlin.kt --param lanes=1000`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

fun prepare(job: Job): Pass {
  val shares = Share.split(job.size(500_000), job.positive("lanes", 1))
  val stages = job.count("stages", 0)
  val work = job.count("work", 0)
  // Job.UNBOUNDED is Channel.UNLIMITED, and 0 is Channel.RENDEZVOUS.
  val capacity = job.capacity(16)
  val lanes = shares.map { List(stages + 1) { Channel<Long>(capacity) } }
  return Pass {
    runBlocking(Dispatchers.Default) {
      lanes
          .zip(shares) { links, share -> startLane(links, share, work) }
          .awaitAll()
          .reduce(Answer::plus)
    }
  }
}

/** From the receiver back to the sender, so that each task has somewhere to send. */
fun CoroutineScope.startLane(
    links: List<Channel<Long>>,
    share: Share,
    work: Int,
): Deferred<Answer> {
  val answer = async { receive(links.last(), share) }
  for ((input, output) in links.zipWithNext().asReversed()) {
    launch { relay(input, output, share, work) }
  }
  launch { send(links.first(), share) }
  return answer
}

suspend fun send(output: Channel<Long>, share: Share) {
  for (i in share.from..<share.to) {
    output.send(i)
  }
}

suspend fun relay(input: Channel<Long>, output: Channel<Long>, share: Share, work: Int) {
  for (i in share.from..<share.to) {
    output.send((SplitMix.mix(input.receive(), work) and Long.MAX_VALUE) + 1)
  }
}

suspend fun receive(input: Channel<Long>, share: Share): Answer {
  var count = 0L
  var sum = 0L
  for (i in share.from..<share.to) {
    sum += input.receive()
    count++
  }
  return Answer(count, sum)
}
