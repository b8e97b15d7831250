//TIER library
//TASK 300
//KOTLIN 2.4.21
//DEPS org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0
//DEPS ../../lib/harness/Harness.java
//RUNTIME_OPTIONS --enable-native-access=ALL-UNNAMED

import java.lang.invoke.VarHandle
import kotlin.coroutines.AbstractCoroutineContextElement
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.runBlocking
import lib.harness.Answer
import lib.harness.Harness
import lib.harness.Job
import lib.harness.Pass

/**
 * An element of the CoroutineContext, which every child's own context is made from.
 *
 * `jbang workloads/context/kotlin.kt --size 100 --param reads=50k`
 */
fun main(args: Array<String>) =
    Harness.run(args) { job ->
      // Dispatchers.Default would take two workers even on one CPU.
      System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "${job.threads()}")
      prepare(job)
    }

class Request(val value: Long) : AbstractCoroutineContextElement(Request) {
  companion object : CoroutineContext.Key<Request>
}

fun prepare(job: Job): Pass {
  val childCount = Math.toIntExact(job.size(10_000))
  val reads = job.positive("reads", 1)
  return Pass {
    runBlocking(Dispatchers.Default + Request(childCount.toLong())) {
      val children = List(childCount) { async { read(reads) } }
      children.fold(Answer.NONE) { total, child -> total.plus(child.await()) }
    }
  }
}

suspend fun read(times: Int): Answer {
  var count = 0L
  var sum = 0L
  while (count < times) {
    sum += checkNotNull(currentCoroutineContext()[Request]).value
    count++
    // Without this, the compiler would read once for the whole loop.
    VarHandle.acquireFence()
  }
  return Answer(count, sum)
}
