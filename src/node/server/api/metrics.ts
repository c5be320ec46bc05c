/** What Prometheus reads. Every label comes from the server, and none from a client. */
import {
  collectDefaultMetrics,
  Counter,
  exponentialBuckets,
  Gauge,
  Histogram,
  Registry,
} from 'prom-client';
import type { Admission } from './admission.ts';

export class Metrics {
  readonly registry = new Registry();
  readonly requests = new Counter({
    ...this.named('requests_total', 'Requests that have been answered or refused.'),
    labelNames: ['route', 'status'],
  });
  readonly seconds = new Histogram({
    ...this.named('request_seconds', "From a prediction's arrival to its answer."),
    labelNames: ['model'],
    buckets: exponentialBuckets(0.005, 2, 16),
  });
  readonly batches = new Histogram({
    ...this.named('batch_documents', 'Documents in a turn on the device. The sum counts them all.'),
    labelNames: ['model'],
    buckets: exponentialBuckets(1, 2, 9),
  });
  readonly characters = new Counter({
    ...this.named('characters_total', 'Characters that a model has read.'),
    labelNames: ['model'],
  });
  readonly busy = new Counter({
    ...this.named('busy_seconds_total', 'Time that a model has had the device.'),
    labelNames: ['model'],
  });

  constructor(admission: Admission) {
    collectDefaultMetrics({ register: this.registry });
    for (const unit of ['requests', 'bytes'] as const) {
      new Gauge({
        ...this.named(`queue_${unit}`, `The ${unit} that are arriving, waiting or being answered.`),
        collect() {
          this.set(admission[unit]);
        },
      });
    }
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `bedside_${name}`, help, registers: [this.registry] };
  }
}
