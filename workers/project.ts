import '../src/app/jitless.ts';
import { expose } from 'comlink';
import { openProjectService } from '../src/app/project/service.ts';

expose(openProjectService());
