/** The engine worker's whole interface, a member for each feature. The page calls it through Comlink. */
import { proxy, wrap, type ProxyMarked } from 'comlink';
import { ConceptReader } from '../concepts/service/engine-service.ts';
import { KitService } from '../kit/kit-service.ts';
import { SuggestionsService } from '../label/suggestions-service.ts';
import { ProposalsService } from '../concepts/phrases/proposals-service.ts';
import { PretrainService } from '../pretrain/pretrain-service.ts';
import type { ProjectService } from '../project/service.ts';
import { TriageService } from '../triage/service/engine-service.ts';
import { SweepService } from '../sweep/sweep-service.ts';
import { FeatureReading } from '../features/service/engine-service.ts';
import { ExploreEngine } from '../explore/engine-service.ts';
import { PlanEngine } from '../plan/engine-service.ts';
import { Bases } from './bases.ts';
import { CheckpointServer } from './checkpoint-server.ts';
import { ComputerService } from './computer-service.ts';
import { holdForLife } from './lifeline.ts';
import { ModelsService } from './models-service.ts';
import { TrainingService } from './training-service.ts';
import { UseService } from './use-service.ts';
import type { Workbench } from './workbench.ts';

export class Service {
  readonly computer: ComputerService & ProxyMarked;
  readonly concepts: ConceptReader & ProxyMarked;
  readonly explore: ExploreEngine & ProxyMarked;
  readonly features: FeatureReading & ProxyMarked;
  readonly kit: KitService & ProxyMarked;
  readonly models: ModelsService & ProxyMarked;
  readonly plan: PlanEngine & ProxyMarked;
  readonly pretraining: PretrainService & ProxyMarked;
  readonly proposals: ProposalsService & ProxyMarked;
  readonly suggestions: SuggestionsService & ProxyMarked;
  readonly sweep: SweepService & ProxyMarked;
  readonly training: TrainingService & ProxyMarked;
  readonly triage: TriageService & ProxyMarked;
  readonly use: UseService & ProxyMarked;

  constructor(private readonly bench: Workbench) {
    this.computer = proxy(new ComputerService(bench));
    this.concepts = proxy(new ConceptReader(bench));
    this.explore = proxy(new ExploreEngine(bench));
    this.features = proxy(new FeatureReading(bench));
    this.kit = proxy(new KitService(bench));
    this.models = proxy(new ModelsService(bench));
    this.plan = proxy(new PlanEngine(bench));
    this.pretraining = proxy(new PretrainService(bench));
    this.proposals = proxy(new ProposalsService(bench));
    this.suggestions = proxy(new SuggestionsService(bench));
    this.sweep = proxy(new SweepService(bench));
    this.training = proxy(new TrainingService(bench));
    this.triage = proxy(new TriageService(bench));
    this.use = proxy(new UseService(bench));
  }

  /**
   * The first call.
   * @param site the page's address
   * @param lock a Web Lock to hold for life, by which the page learns of this worker's death
   */
  async start(site: string, lock: string): Promise<void> {
    this.bench.bases = new Bases(new CheckpointServer(site));
    await holdForLife(lock);
  }

  /** @param port leads to the project worker */
  link(port: MessagePort): void {
    this.bench.project = wrap<ProjectService>(port);
  }

  stop(): void {
    this.bench.jobs.stop();
  }
}
