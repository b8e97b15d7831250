//KOTLIN 2.4.21
//DEPS ../fibers/Scheduler.java
//RUNTIME_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED

package lib.tuned.kotlin

import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.RestrictsSuspension
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED
import kotlin.coroutines.intrinsics.createCoroutineUnintercepted
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlin.coroutines.resume
import lib.tuned.Channel
import lib.tuned.Halves
import lib.tuned.LongChannel
import lib.tuned.ObjectChannel
import lib.tuned.Select
import lib.tuned.fibers.Scheduler
import lib.tuned.fibers.Stackless
import lib.tuned.fibers.Strand

/** Starts a coroutine, from another or from any thread. */
fun <T> Scheduler.launch(body: suspend Coroutine<*>.() -> T): Strand<T> = Coroutine(this, body)

/**
 * A suspend function as a task of the fibers' scheduler. It can suspend only in the operations
 * here, which the compiler checks, so none of kotlinx.coroutines works in it.
 *
 * The operations are inline so that one which need not wait saves nothing and boxes nothing.
 */
@RestrictsSuspension
class Coroutine<T> internal constructor(scheduler: Scheduler, body: suspend Coroutine<*>.() -> T) :
    Stackless<T>(scheduler), Continuation<T> {
  @PublishedApi
  internal var rest: Continuation<Unit> = body.createCoroutineUnintercepted(this, this)

  init {
    start()
  }

  override val context: CoroutineContext
    get() = EmptyCoroutineContext

  override fun resumeWith(result: Result<T>) = result.fold({ returns(it) }, { fails(it) })

  override fun step() = rest.resume(Unit)

  /** Lets the other tasks of this worker run first. */
  suspend inline fun yieldNow() {
    yields()
    leave()
  }

  suspend inline fun <R> join(other: Strand<R>): R {
    if (!beginJoin(other)) leave()
    return endJoin(other)
  }

  suspend inline fun send(channel: LongChannel, message: Long) {
    if (!Halves.beginSend(channel, message, waiter())) {
      leave()
      Halves.endSend(waiter())
    }
  }

  suspend inline fun <M : Any> send(channel: ObjectChannel<M>, message: M) {
    if (!Halves.beginSend(channel, message, waiter())) {
      leave()
      Halves.endSend(waiter())
    }
  }

  suspend inline fun receive(channel: LongChannel, whenClosed: Long): Long {
    if (!Halves.beginReceive(channel, waiter())) leave()
    return Halves.endReceive(waiter(), whenClosed)
  }

  suspend inline fun <A> drain(channel: Channel<A>, into: A): Int {
    val taken = Halves.beginDrain(channel, into, waiter())
    if (taken != 0) return taken
    leave()
    return Halves.endDrain(channel, into, waiter())
  }

  suspend inline fun <A> drain(select: Select<A>, into: A): Int {
    var taken = select.tryDrain(into)
    while (taken == 0) {
      if (!Halves.beginWatch(select, waiter())) leave()
      Halves.endWatch(select)
      taken = select.tryDrain(into)
    }
    return taken
  }

  @PublishedApi
  internal suspend inline fun leave(): Unit = suspendCoroutineUninterceptedOrReturn {
    // It is nearly always the same, and a store would cost a collector's barrier.
    if (rest !== it) rest = it
    COROUTINE_SUSPENDED
  }
}
