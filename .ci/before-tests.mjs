import { installChromium } from './chromium.mjs';
import { installPackages } from './set-up.mjs';

installPackages();
installChromium();
