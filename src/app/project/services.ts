/** The project worker's services, a member for each feature. Only their methods can be called. */
import { proxy, type ProxyMarked } from 'comlink';
import { PhrasesService } from '../concepts/phrases/phrases-service.ts';
import { ConceptsService } from '../concepts/service/concepts-service.ts';
import { LexiconService } from '../concepts/service/lexicon-service.ts';
import { ExploreService } from '../explore/explore-service.ts';
import { PlanService } from '../plan/plan-service.ts';
import { PretrainRecords } from '../pretrain/records.ts';
import { QuestionsService } from '../qa/questions-service.ts';
import { ReviewService } from '../results/review-service.ts';
import { SweepRecords } from '../sweep/sweep-records.ts';
import { UnfinishedService } from '../train/unfinished-service.ts';
import { QueueService } from '../triage/service/queue-service.ts';
import { ReferralsService } from '../triage/service/referrals-service.ts';
import { SimilarService } from '../triage/service/similar-service.ts';
import { AnswersService } from '../use/answers-service.ts';
import { ConceptModelService } from '../concepts/model/model-service.ts';
import { LabellingService } from '../label/labelling-service.ts';
import { FeaturesService } from '../features/service/features-service.ts';
import type { Jobs } from '../worker/jobs.ts';
import { FilesService } from './files-service.ts';
import { Intake } from './intake.ts';
import type { Library } from './library.ts';
import { NotesService } from './notes-service.ts';
import type { OpenProject } from './open-project.ts';
import { RunsService } from './runs-service.ts';
import { SettingsService } from './settings-service.ts';

export class Services {
  readonly intake: Intake & ProxyMarked;
  readonly files: FilesService & ProxyMarked;
  readonly notes: NotesService & ProxyMarked;
  readonly labelling: LabellingService & ProxyMarked;
  readonly explore: ExploreService & ProxyMarked;
  readonly plan: PlanService & ProxyMarked;
  readonly phrases: PhrasesService & ProxyMarked;
  readonly runs: RunsService & ProxyMarked;
  readonly review: ReviewService & ProxyMarked;
  readonly unfinished: UnfinishedService & ProxyMarked;
  readonly sweep: SweepRecords & ProxyMarked;
  readonly pretraining: PretrainRecords & ProxyMarked;
  readonly answers: AnswersService & ProxyMarked;
  readonly referrals: ReferralsService & ProxyMarked;
  readonly queue: QueueService & ProxyMarked;
  readonly similar: SimilarService & ProxyMarked;
  readonly concepts: ConceptsService & ProxyMarked;
  readonly lexicons: LexiconService & ProxyMarked;
  readonly conceptModel: ConceptModelService & ProxyMarked;
  readonly questions: QuestionsService & ProxyMarked;
  readonly features: FeaturesService & ProxyMarked;
  readonly settings: SettingsService & ProxyMarked;

  constructor(library: Library, jobs: Jobs) {
    const project = (): OpenProject => library.current();
    this.intake = proxy(new Intake(library, jobs));
    this.files = proxy(new FilesService(library, jobs));
    this.notes = proxy(new NotesService(project, jobs));
    this.labelling = proxy(new LabellingService(project));
    this.explore = proxy(new ExploreService(project));
    this.plan = proxy(new PlanService(project));
    this.phrases = proxy(new PhrasesService(project));
    this.runs = proxy(new RunsService(project));
    this.review = proxy(new ReviewService(project));
    this.unfinished = proxy(new UnfinishedService(project, this.notes));
    this.sweep = proxy(new SweepRecords(project, this.notes));
    this.pretraining = proxy(new PretrainRecords(project));
    this.answers = proxy(new AnswersService(project, jobs));
    this.referrals = proxy(new ReferralsService(project, jobs));
    this.queue = proxy(new QueueService(project, jobs));
    this.similar = proxy(new SimilarService(project, jobs));
    this.concepts = proxy(new ConceptsService(project, jobs));
    this.lexicons = proxy(new LexiconService(project, jobs));
    this.conceptModel = proxy(new ConceptModelService(project));
    this.questions = proxy(new QuestionsService(project));
    this.features = proxy(new FeaturesService(project));
    this.settings = proxy(new SettingsService(project));
  }
}
